<!-- It stays alive behind other tabs, because a program's screen can't be drawn again from its end. -->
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
  import { tick, untrack } from "svelte";
  import { call, type TerminalState, type ThreadSummary } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { dropTarget } from "../../kit/drag.svelte";
  import EmptyState from "../../kit/EmptyState.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { openMenu } from "../../kit/menu.svelte";
  import { narrow, systemDark } from "../../kit/screen";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import { preferences } from "../../model/preferences.svelte";
  import { continueInChat } from "../../model/thread-actions";
  import { workspace } from "../../model/workspace.svelte";
  import type { Screen } from "./screen";

  interface Props {
    chat: Chat;
    tab: ThreadSummary;
    terminal: TerminalState;
    links: Links;
  }
  const { chat, tab, terminal, links }: Props = $props();

  /** What an on-screen keyboard lacks. */
  const TOUCH_KEYS = { escape: "\x1b", tab: "\t", interrupt: "\x03", up: "\x1b[A", down: "\x1b[B" };
  const front = $derived(tab.id === workspace.current.selected);
  let host: HTMLElement;
  let screen: Screen | undefined = $state.raw();
  let following = $state(false);
  let selection = $state(false);
  let gone = false;

  $effect(() => {
    const started = terminal.type !== "not-started";
    if (!following && (started || workspace.engaged === tab.id)) untrack(() => follow(!started));
  });

  $effect(() => {
    const stepping = document.activeElement?.matches("[role=tab]:focus-visible");
    if (front && workspace.selection > 0 && !stepping && !chat.reading) screen?.terminal.focus();
  });

  $effect(() => {
    void [preferences.current.theme, preferences.touch, systemDark.current];
    void tick().then(() => screen?.restyle());
  });

  $effect(() => screen?.speak(preferences.current.spoken_terminals));

  $effect(() => () => {
    gone = true;
    screen?.dispose();
  });

  async function follow(start: boolean): Promise<void> {
    following = true;
    const [{ Screen }] = await Promise.all([
      import("./screen"),
      document.fonts.load("1em 'JetBrains Mono Variable'"),
    ]);
    if (gone) return;
    if (!screen) {
      const made = (screen = new Screen(host, chat, links));
      made.terminal.onSelectionChange(() => (selection = made.terminal.hasSelection()));
    } else screen.terminal.focus();
    await screen.follow(start);
  }

  /** It goes into the draft, where the user sees it before it is sent. */
  async function sendSelection(): Promise<void> {
    const text = screen?.terminal.getSelection().trimEnd() ?? "";
    const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
    const fence = "`".repeat(longest + 1);
    const thread = await call("chat.ensure", { project: tab.project.id });
    const target = await workspace.load(thread);
    target.type([target.draft, `${fence}\n${text}\n${fence}\n`].filter(Boolean).join("\n\n"));
  }

  function showMenu(event: Event): void {
    const shown = screen;
    if (!shown) return;
    const copy = (): Promise<void> => navigator.clipboard.writeText(shown.terminal.getSelection());
    const paste = async (): Promise<void> => shown.paste(await navigator.clipboard.readText());
    openMenu(event, t("terminal-actions"), [
      { label: t("terminal-copy"), icon: Copy, disabled: !selection, run: copy },
      { label: t("terminal-paste"), icon: ClipboardPaste, run: paste },
      { label: t("editor-all"), icon: TextCursor, run: () => shown.terminal.selectAll() },
      {
        label: t("terminal-to-chat"),
        icon: MessageSquareQuote,
        disabled: !selection,
        run: sendSelection,
      },
    ]);
  }
</script>

{#if !following}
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
<div class="frame" hidden={!following}>
  <!-- svelte-ignore a11y_no_static_element_interactions (the footer has the same menu) -->
  <div
    class="host"
    bind:this={host}
    oncontextmenu={showMenu}
    {@attach dropTarget(async ({ entries }) => {
      for (const entry of entries) await workspace.files?.attach(entry);
    })}
  ></div>
</div>
<footer>
  {#if terminal.type === "exited"}
    <p class="dim one-line" role="status">
      {t("terminal-exited", { status: String(terminal.status) })}
    </p>
    <Button icon={Play} onclick={() => follow(true)}>{t("terminal-again")}</Button>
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
  <span></span>
  {#if selection}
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
