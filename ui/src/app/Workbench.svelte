<!-- The panes: side by side, or one at a time with a bar below when narrow. -->
<script lang="ts">
  import { innerWidth } from "svelte/reactivity/window";
  import type { Project } from "../ipc";
  import { readable } from "../kit/readable";
  import { narrow } from "../kit/screen";
  import Splitter from "../kit/Splitter.svelte";
  import { t } from "../kit/words";
  import { preferences } from "../model/preferences.svelte";
  import { workspace } from "../model/workspace.svelte";
  import BottomBar from "./BottomBar.svelte";
  import ChatPane from "./ChatPane.svelte";
  import { layout } from "./layout.svelte";
  import Sidebar from "./Sidebar.svelte";

  const { project }: { project: Project } = $props();

  const SIDEBAR = { usual: 256, min: 200 };
  const widest = $derived(Math.floor((innerWidth.current ?? 0) * 0.4));
  const sidebar = $derived(Math.min(preferences.current.sidebar_width ?? SIDEBAR.usual, widest));

  $effect(() => {
    if (workspace.chat) layout.front = "chat";
  });
</script>

<main>
  <h1 class="spoken-only">{readable(project.name)}</h1>
  <div
    class="side"
    hidden={narrow.current && layout.front !== "side"}
    style:width={narrow.current ? "100%" : `${sidebar}px`}
  >
    <Sidebar {project} />
  </div>
  {#if !narrow.current}
    <Splitter
      label={t("resize-sidebar")}
      side="left"
      width={sidebar}
      min={SIDEBAR.min}
      max={widest}
      onresize={(width) => (preferences.current.sidebar_width = width)}
      ondone={() => preferences.save()}
    />
  {/if}
  <div class="chat" hidden={narrow.current && layout.front !== "chat"}><ChatPane {project} /></div>
</main>
{#if narrow.current}<BottomBar />{/if}

<style>
  main {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  main > div {
    display: flex;
    flex-direction: column;
  }
  .side {
    flex: none;
    background: var(--sidebar);
  }
  .chat {
    flex: 1;
  }
</style>
