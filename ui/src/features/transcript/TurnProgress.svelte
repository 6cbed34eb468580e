<!-- Shows what the running turn is doing, and announces its outcome to screen readers. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Activity, ThreadState } from "../../ipc";
  import { errorMessage, t } from "../../kit/i18n";
  import { toPlainText } from "../../kit/markdown/plain-text";
  import Spinner from "../../kit/Spinner.svelte";
  import { announce } from "../../kit/toasts.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { isBusy } from "../../model/thread-status";

  const { chat, thread, agent }: { chat: Chat; thread: ThreadState; agent: string } = $props();

  const { activity, silent, retrying, copying } = $derived(thread);

  const MAX_ANNOUNCED_LENGTH = 2000;
  /**
   * The position at which the latest turn begins. A queued message begins one with no idle state
   * between.
   */
  const turnStart = $derived(chat.turnStart);
  let previousActivity: Activity | undefined;
  /** The entries before this position have had their chance to be read out. */
  let announcedUpTo = Infinity;

  $effect(() => {
    const end = isBusy(activity) ? turnStart : untrack(() => chat.start + chat.entries.length);
    untrack(() => {
      if (previousActivity && isBusy(previousActivity) && chat.isActive) announceOutcome(end);
    });
    previousActivity = activity;
    announcedUpTo = end;
  });

  function announceOutcome(end: number): void {
    const ended = chat.entries.slice(Math.max(0, announcedUpTo - chat.start), end - chat.start);
    const last = ended.at(-1);
    const reply = ended.findLast((entry) => entry.type === "reply");
    if (activity === "waiting" && previousActivity !== activity)
      announce(t("activity", { badge: "waiting" }));
    else if (last?.type === "failure") announce(errorMessage(last.error));
    else if (reply) announce(toPlainText(reply.text.slice(0, MAX_ANNOUNCED_LENGTH)));
  }
</script>

{#if isBusy(activity) && activity !== "waiting"}
  <p class="dim">
    <Spinner />
    <span class="words">
      {#if copying}
        {t("progress-copying")}
      {:else}
        {retrying ?? t(`progress-${activity}`, { agent })}{silent === null
          ? ""
          : ` ${t("progress-silent", { minutes: Math.floor(silent / 60), seconds: silent % 60 })}`}
      {/if}
    </span>
  </p>
{/if}

<style>
  p {
    display: flex;
    align-items: center;
    gap: 7px;
    padding-top: 10px;
  }
  .words {
    overflow-wrap: anywhere;
  }
</style>
