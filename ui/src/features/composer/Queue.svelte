<!-- The messages that wait for the running turn to end. -->
<script lang="ts">
  import { Pause, Play } from "@lucide/svelte";
  import { call, type QueueState } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";
  import type { Chat } from "../../model/chat.svelte";
  import { palette } from "../../widgets/palette.svelte";
  import QueuedMessage from "./QueuedMessage.svelte";

  interface Props {
    chat: Chat;
    queue: QueueState;
    /** Called when the focused control is about to be removed. */
    onleave: () => void;
  }
  const { chat, queue, onleave }: Props = $props();

  const waitsForEdit = $derived(!chat.busy && (queue.messages[0]?.id ?? "") in queue.edits);

  async function resume(): Promise<void> {
    onleave();
    await chat.runInOrder((thread) => call("queue.resume", { thread }));
  }

  palette.register(
    () =>
      chat.isActive && queue.paused && [{ label: t("queue-resume-all"), icon: Play, run: resume }],
  );
</script>

<div class="queue">
  <div class="heading dim">
    <p aria-live="polite">
      {#if queue.paused}
        <Pause />{t("queue-paused", { count: queue.messages.length })}
      {:else if waitsForEdit}
        <Pause />{t("queue-editing", { count: queue.messages.length })}
      {:else}
        {t("queue-waiting", { count: queue.messages.length })}
      {/if}
    </p>
    {#if queue.paused}<Button icon={Play} onclick={resume}>{t("queue-resume")}</Button>{/if}
  </div>
  <ol role="list" aria-label={t("queue")}>
    {#each queue.messages as queued, index (queued.id)}
      <QueuedMessage
        {chat}
        {queued}
        {index}
        count={queue.messages.length}
        storedText={queue.edits[queued.id]}
        {onleave}
      />
    {/each}
  </ol>
</div>

<style>
  .queue {
    margin: 0 10px;
    padding: 4px 6px 4px 12px;
    border: 1px solid var(--line);
    border-bottom: 0;
    border-radius: var(--radius-large) var(--radius-large) 0 0;
    background: var(--sunken);
  }
  .heading,
  p {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 6px;
    min-height: 24px;
  }
  p {
    font-size: calc(var(--size) - 1px);
  }
  ol {
    max-height: 26vh;
    padding: 0;
    overflow-y: auto;
  }
</style>
