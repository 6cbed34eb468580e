<!-- The root of a window: its main content, and the overlays above that. -->
<script lang="ts">
  import { on } from "svelte/events";
  import SetupErrors from "../features/agents/SetupErrors.svelte";
  import Warnings from "../features/tabs/Warnings.svelte";
  import { call } from "../ipc";
  import { keepFocus } from "../kit/focus";
  import { t } from "../kit/i18n";
  import { isMac } from "../kit/keys";
  import { systemDark } from "../kit/media";
  import Toasts from "../kit/Toasts.svelte";
  import { toasts } from "../kit/toasts.svelte";
  import { agents } from "../model/agents.svelte";
  import { switchLanguage } from "../model/language";
  import { pages } from "../model/pages.svelte";
  import { preferences } from "../model/preferences.svelte";
  import { processes } from "../model/processes/processes.svelte";
  import { windows } from "../model/windows.svelte";
  import { workspace } from "../model/workspace.svelte";
  import ChatPane from "./ChatPane.svelte";
  import { deferred } from "./deferred.svelte";
  import GlobalPage from "./GlobalPage.svelte";
  import { menuBar } from "./menu-bar";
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

  // The first paint doesn't wait for the processes, of which there are none when the app starts.
  $effect(() => {
    if (deferred.parts) void processes.load();
  });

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

{#if deferred.parts}<deferred.parts.Overlays />{/if}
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
