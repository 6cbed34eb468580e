<!-- Where the running turn is, for the eye and for screen readers. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Activity, ThreadState } from "../../ipc";
  import Busy from "../../kit/Busy.svelte";
  import { announce } from "../../kit/toasts.svelte";
  import { describe, t } from "../../kit/words";
  import { type Chat, isBusy } from "../../model/chat.svelte";

  const { chat, thread, agent }: { chat: Chat; thread: ThreadState; agent: string } = $props();

  const { activity, silent, retrying } = $derived(thread);

  const MOST_SPOKEN = 2000;
  let before: Activity | undefined;

  $effect(() => {
    if (before && before !== activity && isBusy(before) && untrack(() => chat.inFront))
      untrack(speak);
    before = activity;
  });

  function speak(): void {
    const last = chat.entries.at(-1);
    if (activity === "waiting") announce(t("activity", { badge: "waiting" }));
    else if (activity === "failed" && last?.type === "failure") announce(describe(last.problem));
    else if (activity === "idle" && last?.type === "reply")
      announce(last.text.slice(0, MOST_SPOKEN));
  }
</script>

{#if isBusy(activity) && activity !== "waiting"}
  <p class="dim">
    <Busy />
    <span class="words">
      {retrying ?? t(`progress-${activity}`, { agent })}{silent === null
        ? ""
        : ` ${t("progress-silent", { minutes: Math.floor(silent / 60), seconds: silent % 60 })}`}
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
