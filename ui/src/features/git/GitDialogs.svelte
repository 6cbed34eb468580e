<script lang="ts">
  import type { GitTask } from "../../model/git-work.svelte";
  import AddWorktree from "./AddWorktree.svelte";
  import BringBack from "./BringBack.svelte";
  import CommitDialog from "./CommitDialog.svelte";
  import RemoveWorktree from "./RemoveWorktree.svelte";

  const { task }: { task: GitTask } = $props();
</script>

{#if task.type === "commit"}
  <CommitDialog project={task.project} />
{:else if task.type === "add"}
  <AddWorktree project={task.project} thread={task.thread} />
{:else if task.type === "remove"}
  <RemoveWorktree worktree={task.worktree} />
{:else}
  <BringBack worktree={task.worktree} merges={task.type === "merge"} />
{/if}
