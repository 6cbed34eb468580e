<!-- Lays out the panes: side by side, or in the narrow layout one at a time with a bar below. -->
<script lang="ts">
  import { AppWindow } from "@lucide/svelte";
  import { untrack } from "svelte";
  import { innerWidth } from "svelte/reactivity/window";
  import Viewer from "../features/viewer/Viewer.svelte";
  import Button from "../kit/Button.svelte";
  import { displayName } from "../kit/control-characters";
  import EmptyState from "../kit/EmptyState.svelte";
  import { t } from "../kit/i18n";
  import { narrow } from "../kit/media";
  import Splitter from "../kit/Splitter.svelte";
  import Toasts from "../kit/Toasts.svelte";
  import type { ProjectFiles } from "../model/files/project-files";
  import { pages } from "../model/pages.svelte";
  import { preferences } from "../model/preferences.svelte";
  import { review } from "../model/review.svelte";
  import { isBusy } from "../model/thread-status";
  import { windows } from "../model/windows.svelte";
  import { workspace } from "../model/workspace.svelte";
  import BottomBar from "./BottomBar.svelte";
  import ChatPane from "./ChatPane.svelte";
  import { deferred } from "./deferred.svelte";
  import GlobalPage from "./GlobalPage.svelte";
  import { layout } from "./layout.svelte";
  import ProcessStrip from "./ProcessStrip.svelte";
  import Sidebar from "./Sidebar.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const MIN_WIDTH = { sidebar: 200, chat: 360, viewer: 320 };
  const windowWidth = $derived(innerWidth.current ?? 0);
  const maxSidebarWidth = $derived(Math.floor(windowWidth * 0.4));
  const sidebarWidth = $derived(
    Math.min(preferences.current.sidebar_width ?? (preferences.touch ? 320 : 256), maxSidebarWidth),
  );
  const maxViewerWidth = $derived(windowWidth - sidebarWidth - MIN_WIDTH.chat);
  const viewerWidth = $derived(
    Math.min(
      preferences.current.viewer_width ?? Math.round((windowWidth - sidebarWidth) * 0.45),
      maxViewerWidth,
    ),
  );
  /** Whether the viewer goes above the chat, because there is no room beside it. */
  const stacked = $derived(!narrow.current && maxViewerWidth < MIN_WIDTH.viewer);
  const showsViewer = $derived(Boolean(pages.current ?? files.viewer.activePath));
  const isHidden = (pane: typeof layout.activePane): boolean =>
    narrow.current && layout.activePane !== pane;
  /** The chat's pane has the list, and a process's page has its own buttons. */
  const showsProcessesBelow = $derived(
    isHidden("chat") && (isHidden("viewer") || pages.current?.type !== "process"),
  );

  function closePage(): void {
    const cameFromChanges = pages.current?.type === "diff" && layout.sidePane === "changes";
    layout.activePane = cameFromChanges ? "side" : "chat";
    pages.current = null;
  }

  $effect(() => {
    if (files.viewer.openCount > 0) {
      layout.activePane = "viewer";
      pages.current = null;
    }
  });

  // `selection` falls when the active tab is closed or deleted, which is no request to see the
  // next.
  let lastSelection = 0;
  $effect(() => {
    if (workspace.selection > lastSelection && !windows.isSplit) layout.activePane = "chat";
    lastSelection = workspace.selection;
  });

  $effect(() => {
    if (!showsViewer && layout.activePane === "viewer") layout.showSidePane("files");
  });

  // A diff belongs to the tab that it was opened in.
  $effect.pre(() => {
    const scope = pages.current?.type === "diff" ? pages.current.scope : null;
    const belongsElsewhere =
      scope && ("project" in scope ? scope.project !== files.id : scope.thread !== review.thread);
    if (belongsElsewhere) pages.current = null;
  });

  const working = $derived(isBusy(workspace.activeTab?.activity ?? "idle"));

  // When a turn ends, git is asked again: the agent may have changed files that aren't watched.
  $effect(() => {
    if (working) return () => untrack(() => files.git.refresh());
  });
</script>

<main>
  <h1 class="spoken-only">{displayName(files.name)}</h1>
  <div
    class="pane side"
    hidden={isHidden("side")}
    style:width={narrow.current ? "100%" : `${sidebarWidth}px`}
  >
    <Sidebar {files} />
  </div>
  {#if !narrow.current}
    <Splitter
      label={t("resize-sidebar")}
      side="left"
      width={sidebarWidth}
      min={MIN_WIDTH.sidebar}
      max={maxSidebarWidth}
      onresize={(width) => (preferences.current.sidebar_width = width)}
      ondone={() => preferences.save()}
    />
  {/if}
  <div class={["work", { stacked }]}>
    {#if !windows.isSplit}
      <div class="pane" hidden={isHidden("chat")} onfocusin={() => (layout.activePane = "chat")}>
        <ChatPane {files} visible={!isHidden("chat")} />
      </div>
    {:else if narrow.current ? !isHidden("chat") : !showsViewer}
      <EmptyState icon={AppWindow} title={t("chats-elsewhere")}>
        <Button onclick={() => windows.raise("chats")}>{t("chats-show")}</Button>
      </EmptyState>
    {/if}
    {#if showsViewer}
      {const beside = $derived(!narrow.current && !stacked && !windows.isSplit)}
      {#if beside}
        <Splitter
          label={t("resize-viewer")}
          side="right"
          width={viewerWidth}
          min={MIN_WIDTH.viewer}
          max={maxViewerWidth}
          onresize={(width) => (preferences.current.viewer_width = width)}
          ondone={() => preferences.save()}
        />
      {/if}
      <div
        class="pane viewer"
        hidden={isHidden("viewer")}
        style:flex={beside ? `0 0 ${viewerWidth}px` : undefined}
      >
        {#each pages.current ? [pages.current] : [] as page (page)}
          {#if !deferred.parts}
            <!-- The page shows once it has loaded. -->
          {:else if page.type === "agents"}
            <deferred.parts.AgentsPage onclose={closePage} />
          {:else if page.type === "tools"}
            <deferred.parts.ToolsPage thread={page.thread} onclose={closePage} />
          {:else if page.type === "diff"}
            <deferred.parts.DiffPage
              {files}
              scope={page.scope}
              path={page.path}
              onclose={closePage}
            />
          {:else if page.type === "log"}
            <deferred.parts.LogPage thread={page.thread} title={page.title} onclose={closePage} />
          {:else if page.type === "process"}
            {#await import("../features/processes/ProcessPage.svelte") then { default: ProcessPage }}
              <ProcessPage id={page.process} onclose={closePage} />
            {/await}
          {:else}
            <GlobalPage type={page.type} onclose={closePage} />
          {/if}
        {:else}
          <Viewer {files} />
        {/each}
      </div>
    {/if}
  </div>
</main>
{#if showsProcessesBelow}<ProcessStrip project={files.id} below />{/if}
{#if narrow.current}<Toasts place="pane" /><BottomBar />{/if}

<style>
  main,
  .work,
  .pane {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .pane {
    flex-direction: column;
  }
  .side {
    flex: none;
    background: var(--sidebar);
  }
  .stacked {
    flex-direction: column-reverse;
  }
  .stacked .viewer {
    border-bottom: 1px solid var(--line);
  }
</style>
