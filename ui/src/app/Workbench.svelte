<!-- The panes: side by side, or one at a time with a bar below when narrow. -->
<script lang="ts">
  import { AppWindow } from "@lucide/svelte";
  import { untrack } from "svelte";
  import { innerWidth } from "svelte/reactivity/window";
  import AgentsPage from "../features/agents/AgentsPage.svelte";
  import LogPage from "../features/agents/LogPage.svelte";
  import ToolsPage from "../features/agents/ToolsPage.svelte";
  import DiffPage from "../features/changes/DiffPage.svelte";
  import Viewer from "../features/viewer/Viewer.svelte";
  import Button from "../kit/Button.svelte";
  import EmptyState from "../kit/EmptyState.svelte";
  import { readable } from "../kit/readable";
  import { narrow } from "../kit/screen";
  import Splitter from "../kit/Splitter.svelte";
  import Toasts from "../kit/Toasts.svelte";
  import { t } from "../kit/words";
  import { isBusy } from "../model/chat.svelte";
  import type { ProjectFiles } from "../model/files/project";
  import { pages } from "../model/page.svelte";
  import { preferences } from "../model/preferences.svelte";
  import { review } from "../model/review.svelte";
  import { windows } from "../model/windows.svelte";
  import { workspace } from "../model/workspace.svelte";
  import AppPage from "./AppPage.svelte";
  import BottomBar from "./BottomBar.svelte";
  import ChatPane from "./ChatPane.svelte";
  import { layout } from "./layout.svelte";
  import Sidebar from "./Sidebar.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const LEAST = { sidebar: 200, chat: 360, viewer: 320 };
  const whole = $derived(innerWidth.current ?? 0);
  const widestSidebar = $derived(Math.floor(whole * 0.4));
  const sidebar = $derived(
    Math.min(preferences.current.sidebar_width ?? (preferences.touch ? 320 : 256), widestSidebar),
  );
  const widestViewer = $derived(whole - sidebar - LEAST.chat);
  const viewer = $derived(
    Math.min(
      preferences.current.viewer_width ?? Math.round((whole - sidebar) * 0.45),
      widestViewer,
    ),
  );
  /** With no room beside the chat, the viewer goes above it. */
  const stacked = $derived(!narrow.current && widestViewer < LEAST.viewer);
  const viewing = $derived(Boolean(pages.current ?? files.viewer.selected));
  const closePage = (): void =>
    void ([layout.front, pages.current] = [
      pages.current?.type === "diff" && layout.side === "changes" ? "side" : "chat",
      null,
    ]);
  const behind = (pane: typeof layout.front): boolean => narrow.current && layout.front !== pane;

  $effect(() => {
    if (files.viewer.opened > 0) [layout.front, pages.current] = ["viewer", null];
  });

  // The number falls when the tab in front is closed or deleted, which is no wish to see the next.
  let lastSelection = 0;
  $effect(() => {
    if (workspace.selection > lastSelection && !windows.split) layout.front = "chat";
    lastSelection = workspace.selection;
  });

  $effect(() => {
    if (!viewing && layout.front === "viewer") layout.showSide("files");
  });

  // A diff belongs to the tab that it was opened in.
  $effect.pre(() => {
    const scope = pages.current?.type === "diff" ? pages.current.scope : null;
    const elsewhere =
      scope && ("project" in scope ? scope.project !== files.id : scope.thread !== review.thread);
    if (elsewhere) pages.current = null;
  });

  const working = $derived(isBusy(workspace.front?.activity ?? "idle"));

  // An agent may have changed what isn't on screen, and so isn't watched.
  $effect(() => {
    if (working) return () => untrack(() => files.git.refresh());
  });
</script>

<main>
  <h1 class="spoken-only">{readable(files.name)}</h1>
  <div
    class="pane side"
    hidden={behind("side")}
    style:width={narrow.current ? "100%" : `${sidebar}px`}
  >
    <Sidebar {files} />
  </div>
  {#if !narrow.current}
    <Splitter
      label={t("resize-sidebar")}
      side="left"
      width={sidebar}
      min={LEAST.sidebar}
      max={widestSidebar}
      onresize={(width) => (preferences.current.sidebar_width = width)}
      ondone={() => preferences.save()}
    />
  {/if}
  <div class={["work", { stacked }]}>
    {#if !windows.split}
      <div class="pane" hidden={behind("chat")} onfocusin={() => (layout.front = "chat")}>
        <ChatPane {files} showing={!behind("chat")} />
      </div>
    {:else if narrow.current ? !behind("chat") : !viewing}
      <EmptyState icon={AppWindow} title={t("chats-elsewhere")}>
        <Button onclick={() => windows.raise("chats")}>{t("chats-show")}</Button>
      </EmptyState>
    {/if}
    {#if viewing}
      {const beside = $derived(!narrow.current && !stacked && !windows.split)}
      {#if beside}
        <Splitter
          label={t("resize-viewer")}
          side="right"
          width={viewer}
          min={LEAST.viewer}
          max={widestViewer}
          onresize={(width) => (preferences.current.viewer_width = width)}
          ondone={() => preferences.save()}
        />
      {/if}
      <div
        class="pane viewer"
        hidden={behind("viewer")}
        style:flex={beside ? `0 0 ${viewer}px` : undefined}
      >
        {#each pages.current ? [pages.current] : [] as page (page)}
          {#if page.type === "agents"}
            <AgentsPage onclose={closePage} />
          {:else if page.type === "tools"}
            <ToolsPage thread={page.thread} onclose={closePage} />
          {:else if page.type === "diff"}
            <DiffPage {files} scope={page.scope} path={page.path} onclose={closePage} />
          {:else if page.type === "log"}
            <LogPage thread={page.thread} title={page.title} onclose={closePage} />
          {:else}
            <AppPage type={page.type} onclose={closePage} />
          {/if}
        {:else}
          <Viewer {files} />
        {/each}
      </div>
    {/if}
  </div>
</main>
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
