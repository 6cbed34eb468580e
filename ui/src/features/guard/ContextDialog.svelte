<!-- Edits the object that a chat is about, such as a dashboard. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { call, type ChatContext, type ThreadId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";

  const {
    thread,
    context,
    onclose,
  }: { thread: ThreadId; context: ChatContext | null; onclose: () => void } = $props();

  const PARTS = ["objectType", "objectId", "objectName", "route"] as const;
  const values = $state(
    untrack(() => Object.fromEntries(PARTS.map((part) => [part, context?.[part] ?? ""]))),
  );
  let errorText = $state("");

  async function setContext(parts: Record<string, string>): Promise<void> {
    try {
      await call("chat.set_context", { thread, parts });
      onclose();
    } catch (error) {
      errorText = errorMessage(error);
    }
  }

  const save = (): Promise<void> => setContext({ ...values, envId: context?.envId ?? "" });
</script>

<Dialog title={t("context-title")} {onclose}>
  <p class="dim">{t("context-text")}</p>
  {#each PARTS as part (part)}
    <label class="labelled">
      {t("context-part", { part })}
      <input
        class="field"
        spellcheck="false"
        autocapitalize="off"
        placeholder={t("context-example", { part })}
        bind:value={values[part]}
        onkeydown={(event) => handleKey(event, { Enter: save })}
      />
    </label>
  {/each}
  {#if context?.envId}<p class="dim verbatim">{t("context-linked", { id: context.envId })}</p>{/if}
  {#if errorText}<p class="error verbatim" role="alert">{errorText}</p>{/if}
  {#snippet actions()}
    {#if context}<Button onclick={() => setContext({})}>{t("context-clear")}</Button>{/if}
    <Button onclick={onclose}>{t("cancel")}</Button>
    <Button look="primary" onclick={save}>{t("save")}</Button>
  {/snippet}
</Dialog>
