<!-- Below the changes: what to do with this worktree, or the main project's list of them. -->
<script lang="ts">
  import { Ellipsis, FolderOpen, GitFork, GitMerge, Trash2, Upload } from "@lucide/svelte";
  import { call, type ProjectId, type Worktree } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { type MenuItem, openMenu } from "../../kit/menu.svelte";
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";
  import { gitWork } from "../../model/git-work.svelte";
  import { Loaded } from "../../model/loaded.svelte";
  import { palette, under } from "../../model/palette.svelte";
  import { workspace } from "../../model/workspace.svelte";

  const { project }: { project: ProjectId } = $props();

  const all = new Loaded(() => {
    void [gitWork.version, workspace.selection];
    return call("worktree.list", { project });
  });
  const own = $derived(all.value?.find((it) => it.project.id === project));

  function itemsOf(worktree: Worktree): MenuItem[] {
    const other = own ? worktree.main : worktree.project;
    return [
      {
        label: t("worktree-go", { name: readable(other.name) }),
        icon: FolderOpen,
        run: () => call("project.open", { path: other.path }),
      },
      {
        label: t("worktree-remove"),
        icon: Trash2,
        danger: true,
        run: () => gitWork.open({ type: "remove", worktree }),
      },
    ];
  }

  const bringBack: MenuItem[] = $derived(
    own
      ? [
          {
            label: t("merge-open"),
            icon: GitMerge,
            run: () => gitWork.open({ type: "merge", worktree: own }),
          },
          {
            label: t("push-open"),
            icon: Upload,
            run: () => gitWork.open({ type: "publish", worktree: own }),
          },
        ]
      : [],
  );
  const shown = $derived(own ? [own] : (all.value ?? []));

  palette.offer(() => [...bringBack, ...shown.flatMap((it) => under(it.branch, itemsOf(it)))]);
</script>

{#if shown.length > 0}
  <div class="worktrees" role="group" aria-label={t("worktrees")}>
    {#each shown as worktree (worktree.project.id)}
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
          onclick={(event) => openMenu(event, worktree.branch, itemsOf(worktree))}
        />
      </div>
    {/each}
    {#if own}
      <div class="actions">
        {#each bringBack as { label, icon, run } (label)}<Button {icon} onclick={run}>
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
