<!--
  A chat's transcript: a virtualised list that follows its end, and loads pages as the reader
  scrolls.
-->
<script lang="ts">
  import { ArrowDown } from "@lucide/svelte";
  import { type Snippet, tick, untrack } from "svelte";
  import { Virtualizer, type VirtualizerHandle } from "virtua/svelte";
  import type { ThreadState } from "../../ipc";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { agents } from "../../model/agents.svelte";
  import type { Chat, ScrollTarget } from "../../model/chat.svelte";
  import EntryView from "./EntryView.svelte";
  import { highlightMatch } from "./highlight-match";
  import { ScrollFollower } from "./scroll-follower.svelte";
  import ToolRunRow from "./ToolRunRow.svelte";
  import { expandRuns, lastScreenful, RowFolder, rowIndexOf } from "./transcript-rows";
  import TurnProgress from "./TurnProgress.svelte";

  interface Props {
    chat: Chat;
    thread: ThreadState;
    links: Links;
    /** What comes after the last entry. */
    children: Snippet;
  }
  const { chat, thread, links, children }: Props = $props();

  const LOAD_WITHIN_PX = 600;
  const OPENING_MS = 400;
  const USUAL_ROW_PX = 100;
  /**
   * More entries are loaded until there are this many rows, which fill a tall window. A page can
   * fold into fewer.
   */
  const MIN_ROWS = 60;
  const folder = new RowFolder();
  const folded = $derived(folder.rowsOf(chat));
  const rows = $derived(expandRuns(folded, chat.expanded));
  const follower = new ScrollFollower();
  let scroller: HTMLElement | undefined = $state();
  let prepending = $state(false);
  const agent = $derived(agents.nameOf(thread.agent));

  let virtualizer: VirtualizerHandle | undefined = $state();
  let appending = $state(false);
  /**
   * The scroll position, recorded as the reader scrolls, because nothing can be measured on
   * unmounting.
   */
  let scrollPosition: ScrollTarget | null = null;
  /**
   * Whether the transcript has just opened. Only the rows in view are drawn then, and the others a
   * moment later.
   */
  let opening = $state(true);
  const lastRows = $derived(
    opening && !chat.scrollTarget
      ? lastScreenful(rows, (position) => chat.entries[position - chat.start])
      : [],
  );
  const initialScrollRequests = untrack(() => chat.scrollToEndRequests);

  $effect(() => {
    const timer = setTimeout(() => (opening = false), OPENING_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    if (virtualizer) void tick().then(() => follower.syncToEnd());
  });

  $effect(() => {
    if (chat.scrollToEndRequests > initialScrollRequests) untrack(toEnd);
  });

  $effect(() => {
    const target = chat.scrollTarget;
    const list = virtualizer;
    const log = scroller;
    if (!target || !list || !log) return;
    follower.suspend();
    scrollPosition = { position: target.position, offset: target.offset };
    const reveal = (offset?: number): void =>
      list.scrollToIndex(rowIndexOf(rows, target.position), { offset });
    untrack(() => reveal(target.offset));
    if (target.searchText !== undefined)
      return highlightMatch(log, target.position, target.searchText, reveal);
  });

  $effect(() => {
    const tooFewRows = rows.length < MIN_ROWS;
    const startsInRun = rows[0]?.run !== undefined;
    if (prepending || appending) return;
    if (chat.start > 0 && (tooFewRows || startsInRun)) untrack(loadEarlier);
    else if (chat.hasLaterEntries && tooFewRows) untrack(loadLater);
  });

  // The chat keeps the reader's position for the next time that its transcript is mounted.
  $effect(() => () => {
    chat.scrollTarget = follower.following && !chat.hasLaterEntries ? null : scrollPosition;
  });

  async function toEnd(): Promise<void> {
    chat.scrollTarget = null;
    if (chat.hasLaterEntries) await chat.load();
    follower.toEnd();
  }

  async function onscroll(offset: number): Promise<void> {
    if (!virtualizer || !scroller) return;
    const index = virtualizer.findItemIndex(offset);
    const position = rows[index]?.position ?? chat.start;
    scrollPosition = { position, offset: offset - virtualizer.getItemOffset(index) };
    if (prepending || appending) return;
    if (
      chat.hasLaterEntries &&
      scroller.scrollHeight - scroller.clientHeight - offset < LOAD_WITHIN_PX
    )
      await loadLater();
    else if (offset < LOAD_WITHIN_PX && chat.start > 0 && !follower.following) await loadEarlier();
  }

  /**
   * After an error `prepending` stays set, so that a page which can't be loaded isn't asked for
   * without end.
   */
  async function loadEarlier(): Promise<void> {
    prepending = true;
    await chat.loadEarlier();
    await tick();
    prepending = false;
  }

  async function loadLater(): Promise<void> {
    appending = true;
    await chat.loadLater();
    appending = false;
    follower.following = false;
  }
</script>

<div class="frame">
  <!-- A live log would read a reply out word by word. `TurnProgress` announces it once. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div
    class="log"
    role="log"
    aria-label={t("conversation")}
    aria-live="off"
    tabindex="0"
    bind:this={scroller}
  >
    <div class="content" {@attach follower.attach}>
      {#if scroller}
        <Virtualizer
          bind:this={virtualizer}
          data={rows}
          getKey={({ position, run }) => (run ? `run ${position}` : position)}
          scrollRef={scroller}
          shift={prepending}
          itemSize={USUAL_ROW_PX}
          bufferSize={opening ? 0 : 1000}
          keepMounted={lastRows}
          onresize={() => tick().then(() => follower.syncToEnd())}
          {onscroll}
        >
          {#snippet children({ position, run, inRun })}
            {const entry = $derived(chat.entries[position - chat.start])}
            {#if run}
              <ToolRunRow {chat} {position} {...run} />
            {:else if entry}
              <div class={{ inside: inRun }} data-position={position}>
                <EntryView
                  {chat}
                  {entry}
                  {links}
                  {agent}
                  {position}
                  isLast={position === chat.start + chat.entries.length - 1 &&
                    !chat.hasLaterEntries}
                />
              </div>
            {/if}
          {/snippet}
        </Virtualizer>
      {/if}
      <TurnProgress {chat} {thread} {agent} />
      {@render children()}
    </div>
  </div>
  {#if (!follower.following && follower.overflows) || chat.hasLaterEntries}
    <div class="to-end">
      <IconButton icon={ArrowDown} label={t("to-end")} onclick={toEnd} />
    </div>
  {/if}
</div>

<style>
  .frame {
    position: relative;
    flex: 1;
    min-height: 0;
  }
  .log {
    height: 100%;
    overflow: hidden auto;
    overflow-anchor: none;
  }
  .content {
    display: flex;
    flex-direction: column;
    max-width: var(--measure);
    min-height: 100%;
    margin: auto;
    padding: 0 calc(var(--gutter) + 8px) 16px;
  }
  .inside {
    margin-left: calc(var(--icon) / 2);
    padding-left: calc(var(--icon) / 2 + 6px);
    border-left: 1px solid var(--line);
  }
  .to-end {
    position: absolute;
    bottom: 10px;
    left: 50%;
    border: 1px solid var(--line);
    border-radius: 50%;
    background: var(--raised);
    box-shadow: var(--shadow);
    translate: -50%;
    --radius: 50%;
  }
</style>
