<!-- The root of a window: its main content, and the dialogs and menus that any part can open. -->
<script lang="ts">
  import { on } from "svelte/events";
  import ImportDialog from "../features/agents/ImportDialog.svelte";
  import SetupErrors from "../features/agents/SetupErrors.svelte";
  import TrustDialog from "../features/agents/TrustDialog.svelte";
  import UndoDialog from "../features/changes/UndoDialog.svelte";
  import GitDialogs from "../features/git/GitDialogs.svelte";
  import LinkDialog from "../features/guard/LinkDialog.svelte";
  import FolderPicker from "../features/picker/FolderPicker.svelte";
  import Warnings from "../features/tabs/Warnings.svelte";
  import { call } from "../ipc";
  import DragGhost from "../kit/DragGhost.svelte";
  import { keepFocus } from "../kit/focus";
  import { t } from "../kit/i18n";
  import { isMac } from "../kit/keys";
  import { systemDark } from "../kit/media";
  import MenuHost from "../kit/MenuHost.svelte";
  import PromptHost from "../kit/PromptHost.svelte";
  import Toasts from "../kit/Toasts.svelte";
  import { toasts } from "../kit/toasts.svelte";
  import { agents } from "../model/agents.svelte";
  import { gitJob } from "../model/git-job.svelte";
  import { switchLanguage } from "../model/language";
  import { pages } from "../model/pages.svelte";
  import { preferences } from "../model/preferences.svelte";
  import { review } from "../model/review.svelte";
  import { windows } from "../model/windows.svelte";
  import { workspace } from "../model/workspace.svelte";
  import { folderPicker } from "../widgets/folder-picker.svelte";
  import { palette } from "../widgets/palette.svelte";
  import ChatPane from "./ChatPane.svelte";
  import GlobalPage from "./GlobalPage.svelte";
  import { menuBar } from "./menu-bar";
  import Palette from "./Palette.svelte";
  import { onShortcut } from "./shortcuts";
  import Welcome from "./Welcome.svelte";
  import Workbench from "./Workbench.svelte";

  $effect.pre(() => {
    const { theme } = preferences.current;
    const root = document.documentElement.dataset;
    root.theme = theme === "system" ? (systemDark.current ? "dark" : "light") : theme;
    root.density = preferences.touch ? "touch" : "compact";
  });

  // An on-screen keyboard can cover the window without resizing it. A pinch zoom covers nothing.
  $effect(() => {
    const viewport = visualViewport;
    if (!viewport) return;
    return on(viewport, "resize", () => {
      const covered = innerHeight - viewport.height * viewport.scale;
      document.documentElement.style.setProperty("--covered", `${covered > 1 ? covered : 0}px`);
    });
  });

  $effect(keepFocus);

  $effect(() => void switchLanguage(preferences.current.language));

  $effect(() => {
    if (isMac && !windows.isChatWindow) void call("window.set_menus", { menus: menuBar() });
  });

  // The chats are loaded or dropped when they move between the windows.
  let hadChats = windows.hasChats;
  $effect(() => {
    if (hadChats === windows.hasChats) return;
    hadChats = windows.hasChats;
    void workspace.refresh();
  });

  /** Suppresses the browser's own context menu, which is only of use on text. */
  function oncontextmenu(event: MouseEvent): void {
    const editable = (event.target as Element).closest("input, textarea, [contenteditable=true]");
    if (!editable && getSelection()?.isCollapsed) event.preventDefault();
  }
</script>

<!-- The user may have been away to install an agent, or to edit the settings or the project. -->
<svelte:window
  onkeydown={onShortcut}
  onfocus={() =>
    Promise.all([agents.refresh(), workspace.refreshFiles(), call("guard.reload_rules", {})])}
  {oncontextmenu}
/>

<div class="window">
  <SetupErrors />
  <Warnings />
  {#if workspace.files && windows.isChatWindow}
    <main>
      <h1 class="spoken-only">{t("chats")}</h1>
      <ChatPane files={workspace.files} />
    </main>
  {:else if workspace.files}
    <Workbench files={workspace.files} />
  {:else if pages.current}
    <main>
      <h1 class="spoken-only">{t("welcome-title")}</h1>
      <GlobalPage type={pages.current.type} onclose={() => (pages.current = null)} />
    </main>
  {:else}
    <Welcome />
  {/if}
  <Toasts place="window" />
</div>

{#each folderPicker.request ? [folderPicker.request] : [] as request (request)}
  <FolderPicker {...request} onclose={() => (folderPicker.request = null)} />
{/each}
{#if agents.importing && workspace.current.project}
  <ImportDialog agent={agents.importing} project={workspace.current.project} />
{/if}
{#if workspace.current.linked_folder && !windows.isChatWindow}
  {#key workspace.current.linked_folder}<LinkDialog
      folder={workspace.current.linked_folder}
    />{/key}
{/if}
{#each review.pendingUndo ? [review.pendingUndo] : [] as request (request)}
  <UndoDialog {request} answer={request.answer} />
{/each}
{#each gitJob.task ? [gitJob.task] : [] as task (task)}<GitDialogs {task} />{/each}
{#if palette.open}<Palette />{/if}
<TrustDialog />
<DragGhost />
<PromptHost />
<MenuHost />
<div class="announcements spoken-only" aria-live="polite">
  {#key toasts.announcement}<p>{toasts.announcement.text}</p>{/key}
</div>

<style>
  .window,
  main {
    display: flex;
    flex-direction: column;
    height: 100%;
    min-height: 0;
  }
  .window {
    height: calc(100% - var(--covered));
  }
</style>
