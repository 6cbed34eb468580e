<!-- The row of tabs, and what the one in front holds. -->
<script lang="ts">
  import { CircleExclamationPoint, MessageSquare } from "@lucide/svelte";
  import { tick } from "svelte";
  import Banner from "../features/guard/Banner.svelte";
  import ChatTabs from "../features/tabs/ChatTabs.svelte";
  import TerminalPane from "../features/terminal/TerminalPane.svelte";
  import { call } from "../ipc";
  import Button from "../kit/Button.svelte";
  import EmptyState from "../kit/EmptyState.svelte";
  import { focusWithin } from "../kit/focus";
  import { chord } from "../kit/keys";
  import { narrow } from "../kit/screen";
  import { t } from "../kit/words";
  import type { ProjectFiles } from "../model/files/project";
  import { newChat } from "../model/tabs";
  import { workspace } from "../model/workspace.svelte";
  import Conversation from "./Conversation.svelte";

  const { files, showing = true }: { files: ProjectFiles; showing?: boolean } = $props();

  let focused = $state(document.hasFocus());
  const watched = $derived(focused && showing ? workspace.current.selected : null);

  /** So many conversations stay drawn, out of sight, so that going back to one takes no time. */
  const KEPT = 4;
  let latest: string[] = [];
  const kept = $derived.by(() => {
    const { selected, tabs } = workspace.current;
    const isHere = (id: string | null): boolean =>
      tabs.some((it) => it.id === id && it.project.id === files.id);
    const others = latest.filter((id) => id !== selected && isHere(id));
    return (latest = [selected ?? "", ...others].slice(0, KEPT));
  });

  $effect(() => void call("thread.watch", { thread: watched }));

  let panels: HTMLElement;

  $effect(() => {
    const { chat, wantedMessageBox } = workspace;
    if (!showing || chat?.id !== wantedMessageBox || !(chat.state ?? chat.problem)) return;
    workspace.wantedMessageBox = null;
    chat.reading = false;
    void tick().then(() => focusWithin(panels));
  });
</script>

<svelte:window onfocus={() => (focused = true)} onblur={() => (focused = false)} />

<ChatTabs />
<Banner production={workspace.front?.production ?? false} />
<div bind:this={panels} class="panels" hidden={!workspace.front}>
  {#each workspace.chats as chat (chat)}
    {const tab = $derived(workspace.current.tabs.find((it) => it.id === chat.id))}
    {const front = $derived(chat === workspace.chat)}
    {#if tab && (kept.includes(chat.id) || tab.place !== "chat")}
      <div
        class={["chat", { narrow: narrow.current, production: tab.production }]}
        role="tabpanel"
        tabindex="-1"
        aria-label={t("chat")}
        hidden={!front && tab.place !== "chat"}
        inert={!front}
        onpointerdowncapture={() => workspace.engage()}
        oninputcapture={() => workspace.engage()}
        onkeyupcapture={(event) => /^(Shift\+)?Tab$/.test(chord(event)) && workspace.engage()}
      >
        {#if chat.problem}
          <EmptyState
            icon={CircleExclamationPoint}
            title={t("chat-unreadable")}
            text={chat.problem}
          >
            <Button onclick={() => chat.load()}>{t("retry")}</Button>
          </EmptyState>
        {:else if chat.state?.place === "chat" || (chat.state && tab.parent)}
          {#key files}<Conversation {chat} {tab} {files} {showing} thread={chat.state} />{/key}
        {:else if chat.state}
          <div class="under" inert={chat.reading}>
            <TerminalPane {chat} {tab} terminal={chat.state.terminal} links={files.links} />
          </div>
          {#if chat.reading && front}
            <div class="over">
              <Conversation {chat} {tab} {files} {showing} thread={chat.state} />
            </div>
          {/if}
        {/if}
      </div>
    {/if}
  {/each}
</div>
{#if !workspace.front}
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
  /* It keeps its layout. Being out of view too, its cards don't count as seen. */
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
