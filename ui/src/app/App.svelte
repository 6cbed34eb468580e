<script lang="ts">
  import { on } from "svelte/events";
  import ImportDialog from "../features/agents/ImportDialog.svelte";
  import SetupProblems from "../features/agents/SetupProblems.svelte";
  import TrustDialog from "../features/agents/TrustDialog.svelte";
  import UndoDialog from "../features/changes/UndoDialog.svelte";
  import GitDialogs from "../features/git/GitDialogs.svelte";
  import LinkQuestion from "../features/guard/LinkQuestion.svelte";
  import FolderPicker from "../features/picker/FolderPicker.svelte";
  import Warnings from "../features/tabs/Warnings.svelte";
  import { call } from "../ipc";
  import DragGhost from "../kit/DragGhost.svelte";
  import { keepFocus } from "../kit/focus";
  import { isMac } from "../kit/keys";
  import MenuHost from "../kit/MenuHost.svelte";
  import QuestionHost from "../kit/QuestionHost.svelte";
  import { systemDark } from "../kit/screen";
  import Toasts from "../kit/Toasts.svelte";
  import { toasts } from "../kit/toasts.svelte";
  import { t } from "../kit/words";
  import { agents } from "../model/agents.svelte";
  import { gitWork } from "../model/git-work.svelte";
  import { followLanguage } from "../model/language";
  import { pages } from "../model/page.svelte";
  import { palette } from "../model/palette.svelte";
  import { picking } from "../model/picking.svelte";
  import { preferences } from "../model/preferences.svelte";
  import { review } from "../model/review.svelte";
  import { windows } from "../model/windows.svelte";
  import { workspace } from "../model/workspace.svelte";
  import AppPage from "./AppPage.svelte";
  import ChatPane from "./ChatPane.svelte";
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

  // An on-screen keyboard can cover the window without resizing it. A pinch doesn't count.
  $effect(() => {
    const seen = visualViewport;
    const fit = (): void => {
      const covered = seen && innerHeight - seen.height * seen.scale;
      document.documentElement.style.setProperty(
        "--covered",
        `${covered && covered > 1 ? covered : 0}px`,
      );
    };
    return seen ? on(seen, "resize", fit) : undefined;
  });

  $effect(keepFocus);

  $effect(() => void followLanguage(preferences.current.language));

  $effect(() => {
    if (isMac && !windows.isChatWindow) void call("window.set_menus", { menus: menuBar() });
  });

  // The chats are loaded, or let go, when they move between the windows.
  let hadChats = windows.hasChats;
  $effect(() => {
    if (hadChats !== (hadChats = windows.hasChats)) void workspace.refresh();
  });

  /** The browser's own menu is only of use on text. */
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
  <SetupProblems />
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
      <AppPage type={pages.current.type} onclose={() => (pages.current = null)} />
    </main>
  {:else}
    <Welcome />
  {/if}
  <Toasts place="window" />
</div>

{#each picking.current ? [picking.current] : [] as request (request)}
  <FolderPicker {...request} onclose={() => (picking.current = null)} />
{/each}
{#if agents.importing && workspace.current.project}
  <ImportDialog agent={agents.importing} project={workspace.current.project} />
{/if}
{#if workspace.current.linked_folder && !windows.isChatWindow}
  {#key workspace.current.linked_folder}<LinkQuestion
      folder={workspace.current.linked_folder}
    />{/key}
{/if}
{#each review.undoing ? [review.undoing] : [] as undoing (undoing)}
  <UndoDialog {undoing} answer={undoing.answer} />
{/each}
{#each gitWork.task ? [gitWork.task] : [] as task (task)}<GitDialogs {task} />{/each}
{#if palette.open}<Palette />{/if}
<TrustDialog />
<DragGhost />
<QuestionHost />
<MenuHost />
<div class="announcements spoken-only" aria-live="polite">
  {#key toasts.spoken}<p>{toasts.spoken.text}</p>{/key}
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
