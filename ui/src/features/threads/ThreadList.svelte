<script lang="ts">
  import { MessagesSquare } from "@lucide/svelte";
  import { call, type ThreadId, type ThreadSummary } from "../../ipc";
  import EmptyState from "../../kit/EmptyState.svelte";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import { Latest } from "../../model/latest";
  import { titleOf, workspace } from "../../model/workspace.svelte";
  import ActivityMark from "../../kit/ActivityMark.svelte";
  import { age } from "./age";

  const { onchoose }: { onchoose: (thread: ThreadId) => void } = $props();

  const latest = new Latest();
  let threads: ThreadSummary[] | null = $state.raw(null);
  let now = $state(Date.now());

  $effect(() => {
    const { project } = workspace.current;
    if (project)
      void latest.take(
        call("project_threads", { project: project.id }),
        (found) => (threads = found),
      );
    now = Date.now();
    const clock = setInterval(() => (now = Date.now()), 60_000);
    return () => clearInterval(clock);
  });
</script>

{#if threads?.length === 0}
  <EmptyState
    icon={MessagesSquare}
    title={t("threads-empty-title")}
    text={t("threads-empty-text")}
  />
{:else if threads}
  <VirtualList items={threads} key={(thread) => thread.id}>
    {#snippet row(thread)}
      <button
        class="row"
        aria-current={thread.id === workspace.current.selected}
        onclick={() => onchoose(thread.id)}
      >
        <ActivityMark activity={thread.activity} />
        <span class="title one-line">{titleOf(thread)}</span>
        <small class="dim">{age(thread.updated, now)}</small>
      </button>
    {/snippet}
  </VirtualList>
{/if}

<style>
  .title {
    flex: 1;
  }
  small {
    flex: none;
    font-size: calc(var(--size) - 1px);
  }
</style>
