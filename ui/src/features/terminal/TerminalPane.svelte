<!--
  A terminal tab. It stays mounted behind other tabs, because a program's screen can't be redrawn
  from the end of its output.
-->
<script lang="ts">
  import {
    ClipboardPaste,
    Copy,
    Ellipsis,
    MessageSquareQuote,
    Play,
    SquareTerminal,
    TextCursor,
  } from "@lucide/svelte";
  import { type Snippet, tick, untrack } from "svelte";
  import { call, type TerminalState, type ThreadSummary } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { dependOn } from "../../kit/depend-on";
  import { dropTarget } from "../../kit/drag.svelte";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { narrow, systemDark } from "../../kit/media";
  import { openMenu } from "../../kit/menu.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { preferences } from "../../model/preferences.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import { continueInChat } from "../../widgets/threads/thread-actions";
  import type { TerminalScreen } from "./terminal-screen";

  interface Props {
    chat: Chat;
    tab: ThreadSummary;
    terminal: TerminalState;
    links: Links;
    /** What goes between the screen and the footer. */
    news: Snippet;
    /** What the footer says of the program. */
    status: Snippet;
  }
  const { chat, tab, terminal, links, news, status }: Props = $props();

  /** The keys that an on-screen keyboard lacks, with the bytes that they send. */
  const TOUCH_KEYS = { escape: "\x1b", tab: "\t", interrupt: "\x03", up: "\x1b[A", down: "\x1b[B" };
  const isActive = $derived(tab.id === workspace.current.selected);
  let host: HTMLElement;
  let screen: TerminalScreen | undefined = $state.raw();
  let attached = $state(false);
  let hasSelection = $state(false);
  let unmounted = false;

  $effect(() => {
    const started = terminal.type !== "not-started";
    if (!attached && (started || workspace.engagedTab === tab.id)) untrack(() => attach(!started));
  });

  $effect(() => {
    const stepping = document.activeElement?.matches("[role=tab]:focus-visible");
    if (isActive && workspace.selection > 0 && !stepping && !chat.showsTranscript)
      screen?.terminal.focus();
  });

  $effect(() => {
    dependOn(preferences.current.theme, preferences.touch, systemDark.current);
    void tick().then(() => screen?.restyle());
  });

  $effect(() => screen?.updateAccessibility(preferences.current.spoken_terminals));

  $effect(() => () => {
    unmounted = true;
    screen?.dispose();
  });

  async function attach(start: boolean): Promise<void> {
    attached = true;
    const [{ TerminalScreen }] = await Promise.all([
      import("./terminal-screen"),
      document.fonts.load("1em 'JetBrains Mono Variable'"),
    ]);
    if (unmounted) return;
    if (!screen) {
      const created = new TerminalScreen(host, chat, links);
      screen = created;
      created.terminal.onSelectionChange(() => (hasSelection = created.terminal.hasSelection()));
    } else screen.terminal.focus();
    await screen.attach(start);
  }

  /** Puts the selected text into a chat's draft, where the user sees it before it is sent. */
  async function sendSelection(): Promise<void> {
    const text = screen?.terminal.getSelection().trimEnd() ?? "";
    const backtickRuns = text.match(/`+/g) ?? [];
    const longest = backtickRuns.reduce((max, run) => Math.max(max, run.length), 2);
    const fence = "`".repeat(longest + 1);
    const thread = await call("chat.ensure", { project: tab.project.id });
    const target = await workspace.loadChat(thread);
    target.setDraft([target.draft, `${fence}\n${text}\n${fence}\n`].filter(Boolean).join("\n\n"));
  }

  function showMenu(event: Event): void {
    const current = screen;
    if (!current) return;
    const copy = (): Promise<void> =>
      navigator.clipboard.writeText(current.terminal.getSelection());
    const paste = async (): Promise<void> => current.paste(await navigator.clipboard.readText());
    openMenu(event, t("terminal-actions"), [
      { label: t("terminal-copy"), icon: Copy, disabled: !hasSelection, run: copy },
      { label: t("terminal-paste"), icon: ClipboardPaste, run: paste },
      { label: t("editor-all"), icon: TextCursor, run: () => current.terminal.selectAll() },
      {
        label: t("terminal-to-chat"),
        icon: MessageSquareQuote,
        disabled: !hasSelection,
        run: sendSelection,
      },
    ]);
  }
</script>

{#if !attached}
  <EmptyState
    icon={SquareTerminal}
    title={t("terminal-asleep-title")}
    text={t("terminal-asleep-text")}
  >
    <Button look="primary" icon={Play} onclick={() => workspace.engage()}>
      {t("terminal-start")}
    </Button>
  </EmptyState>
{/if}
<div class="frame" hidden={!attached}>
  <!-- svelte-ignore a11y_no_static_element_interactions (the footer has the same menu) -->
  <div
    class="host"
    bind:this={host}
    oncontextmenu={showMenu}
    {@attach dropTarget(async ({ entries }) => {
      for (const entry of entries) await workspace.files?.addToContext(entry);
    })}
  ></div>
</div>
<div class="news">{@render news()}</div>
<footer>
  {#if terminal.type === "exited"}
    <p class="dim one-line" role="status">
      {t("terminal-exited", { status: String(terminal.status) })}
    </p>
    <Button icon={Play} onclick={() => attach(true)}>{t("terminal-again")}</Button>
  {:else if preferences.touch && screen}
    {#each Object.entries(TOUCH_KEYS) as [key, bytes] (key)}
      <Button
        onmousedown={(event) => event.preventDefault()}
        onclick={() => screen?.terminal.input(bytes)}
      >
        {t("terminal-key", { key })}
      </Button>
    {/each}
  {/if}
  {@render status()}
  <span></span>
  {#if hasSelection}
    <Button look="quiet" icon={MessageSquareQuote} onclick={sendSelection}>
      {t("terminal-to-chat")}
    </Button>
  {/if}
  {#if tab.place === "terminal" && !narrow.current}
    <Button look="quiet" onclick={() => continueInChat(tab)}>{t("continue-in-chat")}</Button>
  {/if}
  <IconButton
    icon={Ellipsis}
    label={t("terminal-actions")}
    aria-haspopup="menu"
    disabled={!screen}
    onclick={showMenu}
  />
</footer>

<style>
  .frame {
    flex: 1;
    min-height: 0;
    padding: 8px 2px 4px 10px;
    isolation: isolate;
  }
  .host {
    height: 100%;
    overflow: hidden;
    touch-action: none;
  }
  .host :global(.xterm-viewport) {
    overflow: hidden;
    background: none !important;
  }
  .news {
    flex: none;
    max-height: 60%;
    padding: 0 10px;
    overflow-y: auto;
  }
  .news > :global(:last-child) {
    margin-bottom: 6px;
  }
  footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 6px;
    padding: 4px 5px 4px 10px;
    border-top: 1px solid var(--line);
    background: var(--sidebar);
  }
  span {
    flex: 1;
  }
</style>
