<!-- The lines of a log. It follows their end, until the reader scrolls up or selects something. -->
<script lang="ts">
  import { ArrowDown } from "@lucide/svelte";
  import { flushSync, untrack } from "svelte";
  import { dependOn } from "../../kit/depend-on";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { keepSelection } from "../../kit/keep-selection";
  import { chordOf } from "../../kit/keys";
  import type { ProcessLog } from "../../model/processes/process-log.svelte";
  import { processes } from "../../model/processes/processes.svelte";
  import LogLine from "./LogLine.svelte";

  const { log }: { log: ProcessLog } = $props();

  const LOAD_WITHIN_PX = 800;
  const SLACK_PX = 4;
  let scroller: HTMLElement;
  /** The scroll position when it was last set or seen. */
  let lastTop = 0;
  /** Where the log was when the pointer that is down was pressed. */
  let press: { top: number; wasAtEnd: boolean } | null = null;
  let isAtEnd = $state(true);
  let height = $state(0);
  let width = $state(0);
  /** Counts the times that the selection was dropped. */
  let deselections = $state(0);

  const distanceToEnd = (): number =>
    scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
  /** The position also goes up when the content shrinks, but then it stays at the end. */
  const hasScrolledUp = (): boolean => scroller.scrollTop < lastTop && distanceToEnd() > 1;

  const hasSelection = (): boolean => String(getSelection()) !== "";

  $effect(() => {
    dependOn(log.lines, height, width);
    if (log.following) {
      scroller.scrollTop = scroller.scrollHeight;
      lastTop = scroller.scrollTop;
    }
    isAtEnd = distanceToEnd() < SLACK_PX;
  });

  $effect(() => {
    dependOn(log.version);
    untrack(() => {
      if (!log.following && distanceToEnd() < LOAD_WITHIN_PX) log.showLater();
    });
  });

  function onscroll(): void {
    const wentDown = scroller.scrollTop > lastTop;
    if (hasScrolledUp()) log.pause();
    lastTop = scroller.scrollTop;
    isAtEnd = distanceToEnd() < SLACK_PX;
    if (log.following) return;
    if (lastTop < LOAD_WITHIN_PX) keepingPlace(() => log.showEarlier());
    const hasGrown = distanceToEnd() < LOAD_WITHIN_PX && log.showLater();
    if (wentDown && !hasGrown) followIfAtEnd();
  }

  /** Runs `draw`, which adds lines above, and keeps those on screen where they are. */
  function keepingPlace(draw: () => unknown): void {
    const anchor = scroller.querySelector("div");
    const before = anchor?.offsetTop ?? 0;
    flushSync(draw);
    if (anchor?.isConnected && anchor.offsetTop !== before)
      scroller.scrollTop += anchor.offsetTop - before;
    lastTop = scroller.scrollTop;
  }

  function followIfAtEnd(): void {
    if (!press && !processes.passage && distanceToEnd() < SLACK_PX) log.follow();
  }

  /** Follows the end again. That removes the selected lines, so the selection goes too. */
  function toEnd(): void {
    if (scroller.contains(getSelection()?.anchorNode ?? null)) getSelection()?.removeAllRanges();
    deselections++;
    log.follow();
  }

  /** Holds the lines still under a pointer that may be about to select or to scroll. */
  function onpointerdown(): void {
    press = { top: scroller.scrollTop, wasAtEnd: distanceToEnd() < SLACK_PX };
    log.pause();
  }

  /** Follows again after a press at the end that neither selected nor scrolled up. */
  function onrelease({ type }: PointerEvent): void {
    if (!press) return;
    const { top, wasAtEnd } = press;
    // A touch is cancelled when it begins to scroll, or to select.
    const staysAtEnd = wasAtEnd && type !== "pointercancel" && scroller.scrollTop >= top;
    press = null;
    if (staysAtEnd && !hasSelection()) toEnd();
    else if (!wasAtEnd && !hasSelection()) followIfAtEnd();
  }

  function onkeydowncapture(event: KeyboardEvent): void {
    const key = chordOf(event).replace(/^Mod\+(?=Home|End)/, "");
    if (key === "ArrowUp" || key === "PageUp") pauseIfScrollable();
    if (key === "End") toEnd();
    if (key === "Home" || key === "Mod+a") keepingPlace(() => log.showAll());
  }

  /** Pauses before a scroll begins, because new output would undo its first steps. */
  function pauseIfScrollable(): void {
    if (scroller.scrollTop > 0) log.pause();
  }

  function keepPassage(element: HTMLElement): () => void {
    dependOn(deselections);
    function setPassage(text: string): void {
      const wasSelected = processes.passage !== "";
      processes.passage = text;
      if (text) log.pause();
      else if (wasSelected && element.isConnected) followIfAtEnd();
    }
    // A range's own text has no break where a very long line was split, which could halve a secret.
    return keepSelection(element, setPassage, String);
  }
</script>

<svelte:window onpointerup={onrelease} onpointercancel={onrelease} />

<div class="frame">
  <!-- A live log would read every line out. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div
    bind:this={scroller}
    bind:clientHeight={height}
    bind:clientWidth={width}
    class="log selectable"
    role="log"
    aria-label={t("process-output")}
    aria-live="off"
    tabindex="0"
    {onscroll}
    {onpointerdown}
    {onkeydowncapture}
    onwheel={({ deltaY }) => deltaY < 0 && pauseIfScrollable()}
    {@attach keepPassage}
  >
    <code class="verbatim">
      {#each log.lines as line (line.number)}<LogLine {line} />{/each}
    </code>
  </div>
  {#if !log.following && (!isAtEnd || log.isBehind)}
    <div class="to-end">
      <IconButton icon={ArrowDown} label={t("process-to-end")} onclick={toEnd} />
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
    position: absolute;
    inset: 0;
    overflow: hidden auto;
    overflow-anchor: none;
    contain: strict;
  }
  code {
    display: block;
    padding: 8px 14px;
    tab-size: 8;
  }
  .log :global(::highlight(passage)) {
    background: color-mix(in srgb, var(--accent) 24%, transparent);
  }
  .to-end {
    --control: max(30px, var(--row));
    --radius: 50%;
    position: absolute;
    right: 18px;
    bottom: 12px;
    border: 1px solid var(--line);
    border-radius: 50%;
    background: var(--raised);
    box-shadow: var(--shadow);
  }
</style>
