<script lang="ts">
  import { tick } from "svelte";
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";
  import { handleKey } from "./keys";
  import { asking } from "./question.svelte";
  import { describe, t } from "./words";

  // Both start afresh with each question.
  let name = $derived(asking.current?.name?.initial ?? "");
  let problem = $derived(asking.current && "");

  async function yes(): Promise<void> {
    const question = asking.current;
    try {
      await question?.name?.submit(name);
      question?.answer("yes");
    } catch (failure) {
      problem = describe(failure);
    }
  }

  /** Typing then replaces the name and keeps its ending. */
  function selectStem(field: HTMLInputElement): void {
    void tick().then(() =>
      asking.current?.name?.whole
        ? field.select()
        : field.setSelectionRange(0, field.value.replace(/(?<=.)\.[^.]*$/, "").length),
    );
  }
</script>

{#each asking.current ? [asking.current] : [] as question (question)}
  <Dialog title={question.title} onclose={() => question.answer(null)}>
    {#if question.text}<p class="dim verbatim">{question.text}</p>{/if}
    {#if question.detail}<code class="verbatim selectable">{question.detail}</code>{/if}
    {#if question.name}
      <input
        class="field"
        type={question.name.secret ? "password" : "text"}
        aria-label={question.name.secret ?? t("name")}
        spellcheck="false"
        autocapitalize="off"
        bind:value={name}
        onkeydown={(event) => handleKey(event, { Enter: yes })}
        {@attach selectStem}
      />
    {/if}
    {#if problem}<p class="problem verbatim" role="alert">{problem}</p>{/if}
    {#snippet actions()}
      {#if !question.plain}<Button onclick={() => question.answer(null)}>{t("cancel")}</Button>{/if}
      {#if question.other}<Button onclick={() => question.answer("other")}>
          {question.other}
        </Button>{/if}
      <Button look={question.danger ? "danger" : "primary"} onclick={yes}>{question.yes}</Button>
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
