<!--
  The section below the changes: this worktree's actions, or the main project's list of worktrees.
-->
<script lang="ts">
  import { Ellipsis, FolderOpen, GitFork, GitMerge, Trash2, Upload } from "@lucide/svelte";
  import { call, type ProjectId, type Worktree } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { type MenuItem, openMenu } from "../../kit/menu.svelte";
  import { gitJob } from "../../model/git-job.svelte";
  import { Query } from "../../model/query.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import { palette, withTitle } from "../../widgets/palette.svelte";

  const { project }: { project: ProjectId } = $props();

  const worktrees = new Query(() => {
    dependOn(gitJob.version, workspace.selection);
    return call("worktree.list", { project });
  });
  /** The worktree that this project is, if it is one. */
  const current = $derived(worktrees.value?.find((worktree) => worktree.project.id === project));

  function itemsOf(worktree: Worktree): MenuItem[] {
    const other = current ? worktree.main : worktree.project;
    return [
      {
        label: t("worktree-go", { name: displayName(other.name) }),
        icon: FolderOpen,
        run: () => call("project.open", { path: other.path }),
      },
      {
        label: t("worktree-remove"),
        icon: Trash2,
        danger: true,
        run: () => gitJob.open({ type: "remove", worktree }),
      },
    ];
  }

  const mergeAndPushItems: MenuItem[] = $derived(
    current
      ? [
          {
            label: t("merge-open"),
            icon: GitMerge,
            run: () => gitJob.open({ type: "merge", worktree: current }),
          },
          {
            label: t("push-open"),
            icon: Upload,
            run: () => gitJob.open({ type: "publish", worktree: current }),
          },
        ]
      : [],
  );
  const shown = $derived(current ? [current] : (worktrees.value ?? []));

  palette.register(() => [
    ...mergeAndPushItems,
    ...shown.flatMap((worktree) => withTitle(worktree.branch, itemsOf(worktree))),
  ]);
</script>

{#if shown.length > 0}
  <div class="worktrees" role="group" aria-label={t("worktrees")}>
    {#each shown as worktree (worktree.project.id)}
      <div class="line">
        <GitFork color="var(--accent)" />
        <span class="one-line">
          {current
            ? t("worktree-of", { main: displayName(current.main.name) })
            : t("worktree-named", { branch: worktree.branch })}
        </span>
        <IconButton
          icon={Ellipsis}
          label={t("actions-for", { name: worktree.branch })}
          aria-haspopup="menu"
          onclick={(event) => openMenu(event, worktree.branch, itemsOf(worktree))}
        />
      </div>
    {/each}
    {#if current}
      <div class="actions">
        {#each mergeAndPushItems as { label, icon, run } (label)}<Button {icon} onclick={run}>
            {label}
          </Button>{/each}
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
