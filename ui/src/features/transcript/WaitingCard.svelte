<!-- The card of an entry that needs the user, in its chat or in the list of all chats' cards. -->
<script lang="ts">
  import type { Entry, ThreadId } from "../../ipc";
  import type { Links } from "../../kit/markdown/links";
  import { cardDrafts } from "../../model/card-drafts.svelte";
  import Approval from "./Approval.svelte";
  import QuestionCard from "./QuestionCard.svelte";
  import TimedOut from "./TimedOut.svelte";

  const {
    entry,
    ...place
  }: { entry: Entry; thread: ThreadId; position: number; links: Links; agent: string } = $props();

  const { thread, position } = $derived(place);
  $effect(() => void cardDrafts.load(thread, position));
</script>

{#if entry.type === "question"}
  <QuestionCard question={entry.question} {...place} />
{:else if entry.type === "tool" && entry.call.state === "stalled"}
  <TimedOut tool={entry.call} {...place} />
{:else if entry.type === "tool" && entry.call.verdict}
  <Approval tool={entry.call} verdict={entry.call.verdict} {...place} />
{/if}
