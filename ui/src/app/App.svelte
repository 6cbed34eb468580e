<script lang="ts">
  import SetupProblems from "../features/agents/SetupProblems.svelte";
  import FolderPicker from "../features/picker/FolderPicker.svelte";
  import { call } from "../ipc";
  import MenuHost from "../kit/MenuHost.svelte";
  import QuestionHost from "../kit/QuestionHost.svelte";
  import { coarse, narrow, systemDark } from "../kit/screen";
  import Toasts from "../kit/Toasts.svelte";
  import { t } from "../kit/words";
  import { agents } from "../model/agents.svelte";
  import { preferences } from "../model/preferences.svelte";
  import { workspace } from "../model/workspace.svelte";
  import { layout } from "./layout.svelte";
  import { onShortcut } from "./shortcuts";
  import Welcome from "./Welcome.svelte";
  import Workbench from "./Workbench.svelte";

  $effect.pre(() => {
    const { theme } = preferences.current;
    const root = document.documentElement.dataset;
    root.theme = theme === "system" ? (systemDark.current ? "dark" : "light") : theme;
    root.density = coarse.current || narrow.current ? "touch" : "compact";
  });

  /** The browser's own menu is only of use on text. */
  function oncontextmenu(event: MouseEvent): void {
    const editable = (event.target as Element).closest("input, textarea, [contenteditable=true]");
    if (!editable && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<!-- The user may have been away to install an agent or to edit the settings. -->
<svelte:window onkeydown={onShortcut} onfocus={() => agents.refresh()} {oncontextmenu} />

<div class="window">
  <SetupProblems />
  {#if workspace.current.project}
    <Workbench project={workspace.current.project} />
  {:else}
    <Welcome />
  {/if}
</div>

{#if layout.pickerOpen}
  <FolderPicker
    title={t("open-folder")}
    action={t("open")}
    recent={workspace.current.recent}
    onchoose={(path) => call("open_project", { path })}
    onclose={() => (layout.pickerOpen = false)}
  />
{/if}
<QuestionHost />
<MenuHost />
<Toasts />

<style>
  .window {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
</style>
