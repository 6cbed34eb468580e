<script lang="ts">
  import { untrack } from "svelte";
  import { call, type ChatContext, type ThreadId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { handleKey } from "../../kit/keys";
  import { describe, t } from "../../kit/words";

  const {
    thread,
    context,
    onclose,
  }: { thread: ThreadId; context: ChatContext | null; onclose: () => void } = $props();

  const PARTS = ["objectType", "objectId", "objectName", "route"] as const;
  const typed = $state(
    untrack(() => Object.fromEntries(PARTS.map((part) => [part, context?.[part] ?? ""]))),
  );
  let problem = $state("");

  async function set(parts: Record<string, string>): Promise<void> {
    try {
      await call("chat.set_context", { thread, parts });
      onclose();
    } catch (failure) {
      problem = describe(failure);
    }
  }

  const save = (): Promise<void> => set({ ...typed, envId: context?.envId ?? "" });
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
        bind:value={typed[part]}
        onkeydown={(event) => handleKey(event, { Enter: save })}
      />
    </label>
  {/each}
  {#if context?.envId}<p class="dim verbatim">{t("context-linked", { id: context.envId })}</p>{/if}
  {#if problem}<p class="problem verbatim" role="alert">{problem}</p>{/if}
  {#snippet actions()}
    {#if context}<Button onclick={() => set({})}>{t("context-clear")}</Button>{/if}
    <Button onclick={onclose}>{t("cancel")}</Button>
    <Button look="primary" onclick={save}>{t("save")}</Button>
  {/snippet}
</Dialog>
