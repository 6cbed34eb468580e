<!-- Shows the dialog for a git task. -->
<script lang="ts">
  import type { GitTask } from "../../model/git-job.svelte";
  import AddWorktreeDialog from "./AddWorktreeDialog.svelte";
  import CommitDialog from "./CommitDialog.svelte";
  import MergeOrPublishDialog from "./MergeOrPublishDialog.svelte";
  import RemoveWorktreeDialog from "./RemoveWorktreeDialog.svelte";

  const { task }: { task: GitTask } = $props();
</script>

{#if task.type === "commit"}
  <CommitDialog project={task.project} />
{:else if task.type === "add"}
  <AddWorktreeDialog project={task.project} thread={task.thread} />
{:else if task.type === "remove"}
  <RemoveWorktreeDialog worktree={task.worktree} />
{:else}
  <MergeOrPublishDialog worktree={task.worktree} isMerge={task.type === "merge"} />
{/if}
