<!-- The sidebar, with the Files, Threads, Changes and Approvals panes. -->
<script lang="ts">
  import { GitBranch, ShieldCheck } from "@lucide/svelte";
  import FilesPane from "../features/files/FilesPane.svelte";
  import { t } from "../kit/i18n";
  import { narrow } from "../kit/media";
  import { moveBetweenTabs } from "../kit/tablist";
  import Toasts from "../kit/Toasts.svelte";
  import { approvals } from "../model/approvals.svelte";
  import type { ProjectFiles } from "../model/files/project-files";
  import { deferred } from "./deferred.svelte";
  import { layout, type SidePane } from "./layout.svelte";
  import ProjectBar from "./ProjectBar.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const names: Record<SidePane, string> = $derived({
    files: t("files"),
    threads: t("threads"),
    changes: t("changes"),
    approvals: t("approvals"),
  });

  const waitingCount = $derived(approvals.count);
</script>

<ProjectBar {files} />
{#if !narrow.current}
  <div role="tablist" aria-label={t("sidebar")}>
    {#each ["files", "threads", "changes"] as const as pane (pane)}
      <button
        role="tab"
        aria-selected={layout.sidePane === pane}
        tabindex={layout.sidePane === pane || (layout.sidePane === "approvals" && pane === "files")
          ? 0
          : -1}
        onclick={() => (layout.sidePane = pane)}
        onkeydown={moveBetweenTabs}
      >
        {names[pane]}
      </button>
    {/each}
  </div>
{/if}
<div role="tabpanel" aria-label={names[layout.sidePane]}>
  <div hidden={layout.sidePane !== "files"}>
    {#key files}<FilesPane {files} />{/key}
  </div>
  {#if deferred.parts && layout.sidePane === "threads"}<div>
      <deferred.parts.ThreadsPane />
    </div>{/if}
  {#if deferred.parts && layout.sidePane === "changes"}
    <div>
      {#key files}<deferred.parts.ChangesPane {files} /><deferred.parts.Worktrees
          project={files.id}
        />{/key}
    </div>
  {/if}
  {#if deferred.parts && layout.sidePane === "approvals"}
    <div><deferred.parts.ApprovalsPane {files} /></div>
  {/if}
</div>
{#if !narrow.current}<Toasts place="pane" />{/if}
{#if files.git.branch || !narrow.current}
  <footer>
    {#if !narrow.current}
      <button
        class="row"
        aria-current={layout.sidePane === "approvals"}
        onclick={() => (layout.sidePane = layout.sidePane === "approvals" ? "files" : "approvals")}
      >
        <ShieldCheck />{t("approvals")}
        {#if waitingCount > 0}<b>{waitingCount}</b>{/if}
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
