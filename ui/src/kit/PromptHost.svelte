<!-- Draws the dialog that `ask` has opened. -->
<script lang="ts">
  import { tick } from "svelte";
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";
  import { errorMessage, t } from "./i18n";
  import { handleKey } from "./keys";
  import { prompts } from "./prompt.svelte";

  // The input and the error are reset for each new prompt.
  let value = $derived(prompts.current?.input?.initial ?? "");
  let errorText = $derived(prompts.current && "");

  async function confirm(): Promise<void> {
    const prompt = prompts.current;
    try {
      await prompt?.input?.submit(value);
      prompt?.answer("yes");
    } catch (error) {
      errorText = errorMessage(error);
    }
  }

  /** Selects a file's name without its extension, so that typing keeps the extension. */
  function selectInitialText(field: HTMLInputElement): void {
    void tick().then(() => {
      if (prompts.current?.input?.selectAll) field.select();
      else field.setSelectionRange(0, field.value.replace(/(?<=.)\.[^.]*$/, "").length);
    });
  }
</script>

{#each prompts.current ? [prompts.current] : [] as prompt (prompt)}
  <Dialog title={prompt.title} onclose={() => prompt.answer(null)}>
    {#if prompt.text}<p class="dim verbatim">{prompt.text}</p>{/if}
    {#if prompt.detail}<code class="verbatim selectable">{prompt.detail}</code>{/if}
    {#if prompt.input}
      <input
        class="field"
        type={prompt.input.secretLabel ? "password" : "text"}
        aria-label={prompt.input.secretLabel ?? t("name")}
        spellcheck="false"
        autocapitalize="off"
        bind:value
        onkeydown={(event) => handleKey(event, { Enter: confirm })}
        {@attach selectInitialText}
      />
    {/if}
    {#if errorText}<p class="error verbatim" role="alert">{errorText}</p>{/if}
    {#snippet actions()}
      {#if !prompt.infoOnly}<Button onclick={() => prompt.answer(null)}>{t("cancel")}</Button>{/if}
      {#if prompt.other}<Button onclick={() => prompt.answer("other")}>
          {prompt.other}
        </Button>{/if}
      <Button look={prompt.danger ? "danger" : "primary"} onclick={confirm}>{prompt.yes}</Button>
    {/snippet}
  </Dialog>
{/each}

<style>
  code {
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
