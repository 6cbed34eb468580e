<script lang="ts">
  import { GitBranch } from "@lucide/svelte";
  import FilesPane from "../features/files/FilesPane.svelte";
  import ThreadsPane from "../features/threads/ThreadsPane.svelte";
  import { narrow } from "../kit/screen";
  import { moveBetweenTabs } from "../kit/tablist";
  import { t } from "../kit/words";
  import type { ProjectFiles } from "../model/files/project";
  import { layout, type SidePane } from "./layout.svelte";
  import ProjectBar from "./ProjectBar.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const names: Record<SidePane, string> = { files: t("files"), threads: t("threads") };
</script>

<ProjectBar {files} />
{#if !narrow.current}
  <div role="tablist" aria-label={t("sidebar")}>
    {#each ["files", "threads"] as const as pane (pane)}
      <button
        role="tab"
        aria-selected={layout.side === pane}
        tabindex={layout.side === pane ? 0 : -1}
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
</div>
{#if files.git.branch}
  <p class="dim" title={t("branch", { name: files.git.branch })}>
    <GitBranch /><span class="one-line">{files.git.branch}</span>
  </p>
{/if}

<style>
  p {
    display: flex;
    flex: none;
    align-items: center;
    gap: 7px;
    height: 32px;
    padding: 0 13px;
    border-top: 1px solid var(--line);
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
