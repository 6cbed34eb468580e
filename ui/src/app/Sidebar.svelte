<script lang="ts">
  import { GitBranch, ShieldCheck } from "@lucide/svelte";
  import ApprovalsPane from "../features/approvals/ApprovalsPane.svelte";
  import ChangesPane from "../features/changes/ChangesPane.svelte";
  import FilesPane from "../features/files/FilesPane.svelte";
  import Worktrees from "../features/git/Worktrees.svelte";
  import ThreadsPane from "../features/threads/ThreadsPane.svelte";
  import WaitingCard from "../features/transcript/WaitingCard.svelte";
  import { narrow } from "../kit/screen";
  import { moveBetweenTabs } from "../kit/tablist";
  import Toasts from "../kit/Toasts.svelte";
  import { t } from "../kit/words";
  import { agents } from "../model/agents.svelte";
  import { approvals } from "../model/approvals.svelte";
  import type { ProjectFiles } from "../model/files/project";
  import { layout, type SidePane } from "./layout.svelte";
  import ProjectBar from "./ProjectBar.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const names: Record<SidePane, string> = $derived({
    files: t("files"),
    threads: t("threads"),
    changes: t("changes"),
    approvals: t("approvals"),
  });
  /** The viewer shows one project, so another's paths lead nowhere. */
  const nowhere = async (): Promise<null> => null;
  const waiting = $derived(approvals.waiting.length);
</script>

<ProjectBar {files} />
{#if !narrow.current}
  <div role="tablist" aria-label={t("sidebar")}>
    {#each ["files", "threads", "changes"] as const as pane (pane)}
      <button
        role="tab"
        aria-selected={layout.side === pane}
        tabindex={layout.side === pane || (layout.side === "approvals" && pane === "files")
          ? 0
          : -1}
        onclick={() => (layout.side = pane)}
        onkeydown={moveBetweenTabs}
      >
        {names[pane]}
      </button>
    {/each}
  </div>
{/if}
<div role="tabpanel" aria-label={names[layout.side]}>
  <div hidden={layout.side !== "files"}>
    {#key files}<FilesPane {files} />{/key}
  </div>
  {#if layout.side === "threads"}<div><ThreadsPane /></div>{/if}
  {#if layout.side === "changes"}
    <div>
      {#key files}<ChangesPane {files} /><Worktrees project={files.id} />{/key}
    </div>
  {/if}
  {#if layout.side === "approvals"}
    <div>
      <ApprovalsPane>
        {#snippet card({ thread, position, entry })}
          {const links = $derived(
            thread.project.id === files.id
              ? files.links
              : { ...files.links, find: nowhere, findAddress: nowhere },
          )}
          <WaitingCard
            thread={thread.id}
            {position}
            {entry}
            {links}
            agent={agents.nameOf(thread.agent)}
          />
        {/snippet}
      </ApprovalsPane>
    </div>
  {/if}
</div>
{#if !narrow.current}<Toasts place="pane" />{/if}
{#if files.git.branch || !narrow.current}
  <footer>
    {#if !narrow.current}
      <button
        class="row"
        aria-current={layout.side === "approvals"}
        onclick={() => (layout.side = layout.side === "approvals" ? "files" : "approvals")}
      >
        <ShieldCheck />{t("approvals")}
        {#if waiting > 0}<b>{waiting}</b>{/if}
      </button>
    {/if}
    {#if files.git.branch}
      <p class="dim" title={t("branch", { name: files.git.branch })}>
        <GitBranch /><span class="one-line">{files.git.branch}</span>
      </p>
    {/if}
  </footer>
{/if}

<style>
  footer {
    display: flex;
    flex: none;
    justify-content: space-between;
    padding: 4px 6px;
    border-top: 1px solid var(--line);
  }
  footer .row {
    flex: none;
    width: auto;
  }
  b {
    padding: 0 6px;
    border-radius: 9px;
    background: var(--warning);
    color: var(--background);
    font-size: calc(var(--size) - 2px);
  }
  p {
    display: flex;
    align-items: center;
    gap: 7px;
    min-height: 24px;
    padding: 0 7px;
  }
  [role="tablist"] {
    display: flex;
    gap: 2px;
    padding: 8px 8px 0;
  }
  [role="tab"] {
    height: max(28px, var(--row) - 4px);
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    color: var(--dim);
    font-weight: 550;
  }
  [aria-selected="true"] {
    border-color: var(--line);
    background: var(--raised);
    color: var(--text);
  }
  [role="tabpanel"] {
    flex: 1;
    min-height: 0;
    padding-top: 7px;
  }
  [role="tabpanel"] > div {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
</style>
