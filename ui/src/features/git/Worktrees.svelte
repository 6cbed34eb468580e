<!-- Below the changes: what to do with this worktree, or the main project's list of them. -->
<script lang="ts">
  import { Ellipsis, FolderOpen, GitFork, GitMerge, Trash2, Upload } from "@lucide/svelte";
  import { call, type ProjectId, type Worktree } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { openMenu } from "../../kit/menu.svelte";
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";
  import { gitWork } from "../../model/git-work.svelte";
  import { Loaded } from "../../model/loaded.svelte";
  import { workspace } from "../../model/workspace.svelte";

  const { project }: { project: ProjectId } = $props();

  const all = new Loaded(() => {
    void [gitWork.version, workspace.selection];
    return call("worktrees", { project });
  });
  const own = $derived(all.value?.find((it) => it.project.id === project));

  function showMenu(event: Event, worktree: Worktree): void {
    const other = own ? worktree.main : worktree.project;
    openMenu(event, worktree.branch, [
      {
        label: t("worktree-go", { name: readable(other.name) }),
        icon: FolderOpen,
        run: () => call("open_project", { path: other.path }),
      },
      {
        label: t("worktree-remove"),
        icon: Trash2,
        danger: true,
        run: () => gitWork.open({ type: "remove", worktree }),
      },
    ]);
  }
</script>

{#if all.value?.length}
  <div class="worktrees" role="group" aria-label={t("worktrees")}>
    {#each own ? [own] : all.value as worktree (worktree.project.id)}
      <div class="line">
        <GitFork color="var(--accent)" />
        <span class="one-line">
          {own
            ? t("worktree-of", { main: readable(own.main.name) })
            : t("worktree-named", { branch: worktree.branch })}
        </span>
        <IconButton
          icon={Ellipsis}
          label={t("actions-for", { name: worktree.branch })}
          aria-haspopup="menu"
          onclick={(event) => showMenu(event, worktree)}
        />
      </div>
    {/each}
    {#if own}
      <div class="actions">
        <Button icon={GitMerge} onclick={() => gitWork.open({ type: "merge", worktree: own })}>
          {t("merge-open")}
        </Button>
        <Button icon={Upload} onclick={() => gitWork.open({ type: "publish", worktree: own })}>
          {t("push-open")}
        </Button>
      </div>
    {/if}
  </div>
{/if}

<style>
  .worktrees {
    flex: none;
    max-height: 30%;
    padding: 3px 0;
    overflow-y: auto;
    border-top: 1px solid var(--line);
  }
  .line,
  .actions {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .line {
    padding: 0 5px 0 14px;
  }
  .line > span {
    flex: 1;
  }
  .actions {
    flex-wrap: wrap;
    padding: 2px 8px 4px;
  }
  .actions > :global(button) {
    flex: 1 0 auto;
  }
</style>
