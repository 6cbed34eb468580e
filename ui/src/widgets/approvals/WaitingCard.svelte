<!-- The card of an entry that waits for the user, in its chat or in the Approvals pane. -->
<script lang="ts">
  import type { Entry, ThreadId } from "../../ipc";
  import type { Links } from "../../kit/markdown/links";
  import { cardDrafts } from "../../model/card-drafts.svelte";
  import ApprovalCard from "./ApprovalCard.svelte";
  import QuestionCard from "./QuestionCard.svelte";
  import TimeoutCard from "./TimeoutCard.svelte";

  const {
    entry,
    ...cardProps
  }: { entry: Entry; thread: ThreadId; position: number; links: Links; agent: string } = $props();

  const { thread, position } = $derived(cardProps);
  $effect(() => void cardDrafts.load(thread, position));
</script>

{#if entry.type === "question"}
  <QuestionCard question={entry.question} {...cardProps} />
{:else if entry.type === "tool" && entry.call.state === "stalled"}
  <TimeoutCard tool={entry.call} {...cardProps} />
{:else if entry.type === "tool" && entry.call.verdict}
  <ApprovalCard tool={entry.call} verdict={entry.call.verdict} {...cardProps} />
{/if}
