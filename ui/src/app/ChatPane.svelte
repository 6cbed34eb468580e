<!-- The row of tabs, and what the one in front holds. -->
<script lang="ts">
  import { CircleExclamationPoint, MessageSquare } from "@lucide/svelte";
  import Banner from "../features/guard/Banner.svelte";
  import ChatTabs from "../features/tabs/ChatTabs.svelte";
  import TerminalPane from "../features/terminal/TerminalPane.svelte";
  import { call } from "../ipc";
  import Button from "../kit/Button.svelte";
  import EmptyState from "../kit/EmptyState.svelte";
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

  $effect(() => void call("watch_thread", { thread: watched }));
</script>

<svelte:window onfocus={() => (focused = true)} onblur={() => (focused = false)} />

<ChatTabs />
<Banner production={workspace.front?.production ?? false} />
{#each workspace.chats as chat (chat)}
  {const tab = $derived(workspace.current.tabs.find((it) => it.id === chat.id))}
  {const front = $derived(chat === workspace.chat)}
  {#if tab && (front || tab.place !== "chat")}
    <div
      class={["chat", { narrow: narrow.current, production: tab.production }]}
      role="tabpanel"
      aria-label={t("chat")}
      hidden={!front}
      onpointerdowncapture={() => workspace.engage()}
      oninputcapture={() => workspace.engage()}
      onkeyupcapture={(event) => /^(Shift\+)?Tab$/.test(chord(event)) && workspace.engage()}
    >
      {#if chat.problem}
        <EmptyState icon={CircleExclamationPoint} title={t("chat-unreadable")} text={chat.problem}>
          <Button onclick={() => chat.load()}>{t("retry")}</Button>
        </EmptyState>
      {:else if chat.state?.place === "chat" || (chat.state && tab.parent)}
        {#key files}<Conversation {chat} {tab} {files} thread={chat.state} />{/key}
      {:else if chat.state}
        <div class="under" inert={chat.reading}>
          <TerminalPane {chat} {tab} terminal={chat.state.terminal} links={files.links} />
        </div>
        {#if chat.reading && front}
          <div class="over"><Conversation {chat} {tab} {files} thread={chat.state} /></div>
        {/if}
      {/if}
    </div>
  {/if}
{/each}
{#if !workspace.front}
  <EmptyState icon={MessageSquare} title={t("no-chat-title")} text={t("no-chat-text")}>
    <Button look="primary" onclick={() => newChat()}>{t("no-chat-start")}</Button>
  </EmptyState>
{/if}

<style>
  .chat {
    --gutter: 20px;
    position: relative;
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
