<!-- The row of tabs, and the chat or terminal of the active one. -->
<script lang="ts">
  import { CircleExclamationPoint, MessageSquare } from "@lucide/svelte";
  import { tick } from "svelte";
  import ProductionBanner from "../features/guard/ProductionBanner.svelte";
  import SandboxNews from "../features/sandbox/SandboxNews.svelte";
  import TerminalSandbox from "../features/sandbox/TerminalSandbox.svelte";
  import ChatTabs from "../features/tabs/ChatTabs.svelte";
  import TerminalPane from "../features/terminal/TerminalPane.svelte";
  import { call } from "../ipc";
  import Button from "../kit/Button.svelte";
  import EmptyState from "../kit/EmptyState.svelte";
  import { focusWithin } from "../kit/focus";
  import { t } from "../kit/i18n";
  import { chordOf } from "../kit/keys";
  import { narrow } from "../kit/media";
  import type { ProjectFiles } from "../model/files/project-files";
  import { workspace } from "../model/workspace.svelte";
  import { createLinks } from "../widgets/file-links";
  import { newChat } from "../widgets/threads/tab-actions";
  import Conversation from "./Conversation.svelte";
  import ProcessStrip from "./ProcessStrip.svelte";

  const { files, visible = true }: { files: ProjectFiles; visible?: boolean } = $props();

  const links = $derived(createLinks(files));
  let windowFocused = $state(document.hasFocus());
  const watchedThread = $derived(windowFocused && visible ? workspace.current.selected : null);

  /** How many recent conversations stay mounted, so that going back to one takes no time. */
  const MAX_MOUNTED = 4;
  let recentIds: string[] = [];
  const mountedIds = $derived.by(() => {
    const { selected, tabs } = workspace.current;
    const isInProject = (id: string | null): boolean =>
      tabs.some((tab) => tab.id === id && tab.project.id === files.id);
    const others = recentIds.filter((id) => id !== selected && isInProject(id));
    recentIds = [selected ?? "", ...others].slice(0, MAX_MOUNTED);
    return recentIds;
  });

  $effect(() => void call("thread.watch", { thread: watchedThread }));
  // A window that has handed the chats to the other one must not go on silencing their notifications.
  $effect(() => () => void call("thread.watch", { thread: null }));

  let panels: HTMLElement;

  $effect(() => {
    const chat = workspace.activeChat;
    const { composerToFocus } = workspace;
    if (!visible || chat?.id !== composerToFocus || !(chat.state ?? chat.errorText)) return;
    workspace.composerToFocus = null;
    chat.showsTranscript = false;
    void tick().then(() => focusWithin(panels));
  });
</script>

<svelte:window onfocus={() => (windowFocused = true)} onblur={() => (windowFocused = false)} />

<ChatTabs />
<ProductionBanner production={workspace.activeTab?.production ?? false} />
{#if visible}<ProcessStrip project={files.id} />{/if}
<div bind:this={panels} class="panels" hidden={!workspace.activeTab}>
  {#each workspace.chats as chat (chat)}
    {const tab = $derived(workspace.current.tabs.find((tab) => tab.id === chat.id))}
    {const isActive = $derived(chat === workspace.activeChat)}
    {#if tab && (mountedIds.includes(chat.id) || tab.place !== "chat")}
      <div
        class={["chat", { narrow: narrow.current, production: tab.production }]}
        role="tabpanel"
        tabindex="-1"
        aria-label={t("chat")}
        hidden={!isActive && tab.place !== "chat"}
        inert={!isActive}
        onpointerdowncapture={() => workspace.engage()}
        oninputcapture={() => workspace.engage()}
        onkeyupcapture={(event) => /^(Shift\+)?Tab$/.test(chordOf(event)) && workspace.engage()}
      >
        {#if chat.errorText}
          <EmptyState
            icon={CircleExclamationPoint}
            title={t("chat-unreadable")}
            text={chat.errorText}
          >
            <Button onclick={() => chat.load()}>{t("retry")}</Button>
          </EmptyState>
        {:else if chat.state?.place === "chat" || (chat.state && tab.parent)}
          {#key files}<Conversation {chat} {tab} {files} {visible} thread={chat.state} />{/key}
        {:else if chat.state}
          {const { sandbox } = $derived(chat.state)}
          <div class="under" inert={chat.showsTranscript}>
            <TerminalPane {chat} {tab} terminal={chat.state.terminal} {links}>
              {#snippet news()}{#if sandbox && !chat.showsTranscript}<SandboxNews
                    {chat}
                    {sandbox}
                  />{/if}{/snippet}
              {#snippet status()}{#if sandbox}<TerminalSandbox
                    thread={chat.id}
                    {sandbox}
                  />{/if}{/snippet}
            </TerminalPane>
          </div>
          {#if chat.showsTranscript && isActive}
            <div class="over">
              <Conversation {chat} {tab} {files} {visible} thread={chat.state} />
            </div>
          {/if}
        {/if}
      </div>
    {/if}
  {/each}
</div>
{#if !workspace.activeTab}
  <EmptyState icon={MessageSquare} title={t("no-chat-title")} text={t("no-chat-text")}>
    <Button look="primary" data-focus-home onclick={() => newChat()}>{t("no-chat-start")}</Button>
  </EmptyState>
{/if}

<style>
  .panels {
    position: relative;
    flex: 1;
  }
  .chat {
    --gutter: 20px;
    position: absolute;
    inset: 0;
    outline: none;
  }
  /*
   * An inactive chat keeps its layout. It is moved out of view so that its cards don't count as
   * seen.
   */
  .chat[inert] {
    inset: 0 200vw 0 -200vw;
    visibility: hidden;
  }
  .production {
    background: color-mix(in srgb, var(--danger) 7%, var(--background));
  }
  .over {
    position: absolute;
    inset: 0;
    background: var(--background);
  }
  .under {
    isolation: isolate;
  }
  .chat,
  .under,
  .over {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .narrow {
    --gutter: 8px;
  }
</style>
