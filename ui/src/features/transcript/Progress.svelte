<!-- Where the running turn is, for the eye and for screen readers. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Activity, ThreadState } from "../../ipc";
  import Busy from "../../kit/Busy.svelte";
  import { spoken } from "../../kit/markdown/spoken";
  import { announce } from "../../kit/toasts.svelte";
  import { describe, t } from "../../kit/words";
  import { type Chat, isBusy } from "../../model/chat.svelte";

  const { chat, thread, agent }: { chat: Chat; thread: ThreadState; agent: string } = $props();

  const { activity, silent, retrying, copying } = $derived(thread);

  const MOST_SPOKEN = 2000;
  /** Where the latest turn begins. A queued message begins one with no rest in between. */
  const turn = $derived(chat.turnStart);
  let before: Activity | undefined;
  /** The entries before this position have had their chance to be read out. */
  let heard = Infinity;

  $effect(() => {
    const end = isBusy(activity) ? turn : untrack(() => chat.start + chat.entries.length);
    untrack(() => before && isBusy(before) && chat.inFront && speak(end));
    [before, heard] = [activity, end];
  });

  function speak(end: number): void {
    const ended = chat.entries.slice(Math.max(0, heard - chat.start), end - chat.start);
    const [last, reply] = [ended.at(-1), ended.findLast((it) => it.type === "reply")];
    if (activity === "waiting" && before !== activity)
      announce(t("activity", { badge: "waiting" }));
    else if (last?.type === "failure") announce(describe(last.problem));
    else if (reply) announce(spoken(reply.text.slice(0, MOST_SPOKEN)));
  }
</script>

{#if isBusy(activity) && activity !== "waiting"}
  <p class="dim">
    <Busy />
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
