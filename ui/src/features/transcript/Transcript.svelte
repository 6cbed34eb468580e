<script lang="ts">
  import { ArrowDown } from "@lucide/svelte";
  import { type Snippet, tick, untrack } from "svelte";
  import { Virtualizer, type VirtualizerHandle } from "virtua/svelte";
  import type { ThreadState } from "../../ipc";
  import IconButton from "../../kit/IconButton.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import type { Chat, Spot } from "../../model/chat.svelte";
  import EntryView from "./EntryView.svelte";
  import { Follow } from "./follow.svelte";
  import { markWords } from "./mark";
  import Progress from "./Progress.svelte";
  import { Folding, indexOf, screenful, unfold } from "./rows";
  import RunLine from "./RunLine.svelte";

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
  /** Enough to fill a tall window. A page of entries can fold into fewer. */
  const FEWEST_ROWS = 60;
  const folding = new Folding();
  const folded = $derived(folding.rowsOf(chat));
  const rows = $derived(unfold(folded, chat.unfolded));
  const follow = new Follow();
  let scroller: HTMLElement | undefined = $state();
  let prepending = $state(false);
  const agent = $derived(agents.nameOf(thread.agent));

  let virtualizer: VirtualizerHandle | undefined = $state();
  let appending = $state(false);
  /** Kept as the reader scrolls, because nothing can be measured once the tab has gone. */
  let reached: Spot | null = null;
  /** The rows around those in view are drawn a moment later than they. */
  let opening = $state(true);
  const lastRows = $derived(
    opening && !chat.spot ? screenful(rows, (it) => chat.entries[it - chat.start]) : [],
  );
  const sentBefore = untrack(() => chat.sent);

  $effect(() => {
    const opened = setTimeout(() => (opening = false), OPENING_MS);
    return () => clearTimeout(opened);
  });

  $effect(() => {
    if (virtualizer) void tick().then(() => follow.catchUp());
  });

  $effect(() => {
    if (chat.sent > sentBefore) untrack(toEnd);
  });

  $effect(() => {
    const [{ spot }, list, log] = [chat, virtualizer, scroller];
    if (!spot || !list || !log) return;
    follow.hold();
    reached = { position: spot.position, offset: spot.offset };
    const reveal = (offset?: number): void =>
      list.scrollToIndex(indexOf(rows, spot.position), { offset });
    untrack(() => reveal(spot.offset));
    if (spot.words !== undefined) return markWords(log, spot.position, spot.words, reveal);
  });

  $effect(() => {
    const [few, inRun] = [rows.length < FEWEST_ROWS, rows[0]?.run !== undefined];
    if (prepending || appending) return;
    if (chat.start > 0 && (few || inRun)) untrack(loadEarlier);
    else if (chat.past && few) untrack(loadLater);
  });

  $effect(() => () => (chat.spot = follow.following && !chat.past ? null : reached));

  async function toEnd(): Promise<void> {
    chat.spot = null;
    if (chat.past) await chat.load();
    follow.toEnd();
  }

  async function onscroll(offset: number): Promise<void> {
    if (!virtualizer || !scroller) return;
    const index = virtualizer.findItemIndex(offset);
    const position = rows[index]?.position ?? chat.start;
    reached = { position, offset: offset - virtualizer.getItemOffset(index) };
    if (prepending || appending) return;
    if (chat.past && scroller.scrollHeight - scroller.clientHeight - offset < LOAD_WITHIN_PX)
      await loadLater();
    else if (offset < LOAD_WITHIN_PX && chat.start > 0 && !follow.following) await loadEarlier();
  }

  /** After a failure nothing more is loaded until the tab is opened again, or it would never end. */
  async function loadEarlier(): Promise<void> {
    prepending = true;
    await chat.loadEarlier();
    await tick();
    prepending = false;
  }

  async function loadLater(): Promise<void> {
    appending = true;
    await chat.loadLater();
    [appending, follow.following] = [false, false];
  }
</script>

<div class="frame">
  <!-- A live log would read a reply out word by word. Progress announces it once. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div
    class="log"
    role="log"
    aria-label={t("conversation")}
    aria-live="off"
    tabindex="0"
    bind:this={scroller}
  >
    <div class="content" {@attach follow.attach}>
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
          onresize={() => tick().then(() => follow.catchUp())}
          {onscroll}
        >
          {#snippet children({ position, run, inside })}
            {const entry = $derived(chat.entries[position - chat.start])}
            {#if run}
              <RunLine {chat} {position} {...run} />
            {:else if entry}
              <div class={{ inside }} data-position={position}>
                <EntryView
                  {chat}
                  {entry}
                  {links}
                  {agent}
                  {position}
                  last={position === chat.start + chat.entries.length - 1 && !chat.past}
                />
              </div>
            {/if}
          {/snippet}
        </Virtualizer>
      {/if}
      <Progress {chat} {thread} {agent} />
      {@render children()}
    </div>
  </div>
  {#if (!follow.following && follow.overflows) || chat.past}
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
