<!-- A diff's rows, with a cursor that the keyboard, a click or a tap moves. -->
<script lang="ts">
  import { MessageSquarePlus, Undo2 } from "@lucide/svelte";
  import { tick } from "svelte";
  import { type Comment, MASK, type ThreadId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import { readable } from "../../kit/readable";
  import TextForm from "../../kit/TextForm.svelte";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import { storeComment } from "../../model/comments";
  import { preferences } from "../../model/preferences.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import { type OpenDiff, sidesOf } from "./diff.svelte";
  import DiffCells from "./DiffCells.svelte";

  interface Props {
    diff: OpenDiff;
    /** The chat that takes comments. */
    thread: ThreadId | null;
    onrevert: (hunk: number) => unknown;
  }
  const { diff, thread, onrevert }: Props = $props();

  const id = $props.id();
  const stands = (hunk: number): boolean => hunk >= 0 && !diff.reverted.includes(hunk);
  const { hunks, row_count } = $derived(diff.shape);
  const items = $derived([...new Array(row_count).keys()]);
  const digits = $derived(Math.max(3, String(Math.max(row_count, diff.shape.last_line)).length));
  const comments = $derived(
    workspace.chats
      .find((it) => it.id === thread)
      ?.state?.comments.filter((it) => it.path === diff.path) ?? [],
  );
  let list: { reveal: (index: number, align?: "start") => void } | undefined = $state();
  let wanted = $state(0);
  const cursor = $derived(Math.max(0, Math.min(row_count - 1, wanted)));
  let onOld = $state(false);
  let writing: { row: number; before: Comment; text: string } | null = $state(null);

  export function focus(): void {
    document.getElementById(id)?.focus();
  }

  export function stepToHunk(by: 1 | -1): void {
    const row = by > 0 ? hunks.find((it) => it > cursor) : hunks.findLast((it) => it < cursor);
    if (row !== undefined) go(row, "start");
  }

  /** In the new version, as near to the cursor as the rows say. */
  export function line(): number | null {
    const row = diff.row(cursor);
    return row?.type === "hunk" ? row.line : (row?.new?.number ?? null);
  }

  function go(row: number, align?: "start"): void {
    wanted = Math.max(0, Math.min(row_count - 1, row));
    list?.reveal(wanted, align);
  }

  /** One for each line of the row, the new side's last. Those that the user hasn't written are empty. */
  function commentsAt(index: number): Comment[] {
    const row = diff.row(index);
    return (row ? sidesOf(row) : []).flatMap((line, side) => {
      if (!line || (side === 0 && row?.type === "same")) return [];
      const [removed, quote] = [side === 0, line.pieces.join("")];
      const known = comments.find(
        (it) =>
          it.line === line.number &&
          it.removed === removed &&
          (it.quote === quote || it.quote.includes(MASK)),
      );
      return (
        known ?? { path: diff.path, line: line.number, removed, quote, text: "", unfinished: false }
      );
    });
  }

  async function write(row: number, comment = commentsAt(row).at(onOld ? 0 : -1)): Promise<void> {
    if (!thread || !comment) return;
    writing = { row, before: comment, text: comment.text };
    await tick();
    go(row);
  }

  /** It is stored as it is typed, so it isn't lost when the diff is closed or replaced. */
  function type(text: string): void {
    if (!thread || !writing) return;
    writing.text = text;
    void storeComment(thread, { ...writing.before, text, unfinished: true });
  }

  async function finish(keep: boolean): Promise<void> {
    if (thread && writing) {
      const { before, text } = writing;
      await storeComment(thread, keep ? { ...before, text, unfinished: false } : { ...before });
    }
    writing = null;
    focus();
  }

  $effect(() => {
    void [thread, diff];
    return () => (writing = null);
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const hunk = hunks.findLastIndex((it) => it <= cursor);
    handleKey(event, {
      ArrowDown: () => go(cursor + 1),
      ArrowUp: () => go(cursor - 1),
      ArrowLeft: () => (onOld = true),
      ArrowRight: () => (onOld = false),
      PageDown: () => go(cursor + 20),
      PageUp: () => go(cursor - 20),
      Home: () => go(0),
      End: () => go(Infinity),
      n: () => stepToHunk(1),
      p: () => stepToHunk(-1),
      Enter: () => write(cursor),
      Delete: () => stands(hunk) && onrevert(hunk),
      Backspace: () => stands(hunk) && onrevert(hunk),
    });
  }

  function point(event: MouseEvent, row: number): void {
    const side = (event.target as Element).closest<HTMLElement>("[data-side]")?.dataset.side;
    [wanted, onOld] = [row, side ? side === "removed" : onOld];
  }
</script>

<div class="rows" style:--digits={digits} style:--line-padding={preferences.touch ? "5px" : null}>
  <VirtualList
    bind:this={list}
    {id}
    role="grid"
    aria-label={t("diff-of", { path: readable(diff.path) })}
    aria-rowcount={row_count}
    aria-activedescendant="{id}-{cursor}"
    tabindex={0}
    {items}
    key={String}
    keep={writing?.row ?? cursor}
    itemSize={preferences.touch ? 31 : 19}
    {onkeydown}
  >
    {#snippet row(index)}
      {const row = $derived(diff.row(index))}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the grid has both) -->
      <div
        role="row"
        id="{id}-{index}"
        aria-rowindex={index + 1}
        aria-selected={index === cursor}
        onclick={(event) => point(event, index)}
      >
        <div role="gridcell" class={{ old: onOld && diff.layout.side_by_side }}>
          {#if row?.type === "hunk"}
            <div class="hunk dim">
              <span class="one-line">
                {t("hunk", { number: row.index + 1, of: hunks.length, line: row.line })}
              </span>
              {#if !stands(row.index)}<span class="done">
                  {t("undone")}
                </span>{:else}<Button
                  look="quiet"
                  icon={Undo2}
                  tabindex={-1}
                  aria-label={t("hunk-revert", { number: row.index + 1 })}
                  onclick={() => onrevert(row.index)}
                >
                  {t("revert")}
                </Button>{/if}
            </div>
          {:else if row}
            <div class="line">
              <DiffCells {diff} {row} />
              {#if thread && index === cursor && writing?.row !== index}
                <span class="add">
                  <IconButton
                    icon={MessageSquarePlus}
                    label={t("comment-add")}
                    tabindex={-1}
                    primary
                    small
                    onclick={() => write(index)}
                  />
                </span>
              {/if}
            </div>
            {#if writing?.row === index}
              <div class="comment">
                <TextForm
                  bind:text={() => writing?.text ?? "", type}
                  label={t("comment")}
                  action={t("comment-save")}
                  onsubmit={() => finish(true)}
                  oncancel={() => finish(false)}
                />
              </div>
            {:else if comments.length > 0}
              {#each commentsAt(index).filter((it) => it.text) as comment (comment.removed)}
                <button
                  class={["comment verbatim", { dim: comment.unfinished }]}
                  tabindex="-1"
                  onclick={() => write(index, comment)}
                >
                  {comment.text}
                </button>
              {/each}
            {/if}
          {:else}
            <div class="line"></div>
          {/if}
        </div>
      </div>
    {/snippet}
  </VirtualList>
</div>

<style>
  .done {
    padding: 0 10px;
    line-height: var(--control);
  }
  .rows {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .rows > :global([role="grid"]) {
    padding: 0;
    outline: none;
  }
  .line,
  .hunk {
    position: relative;
    display: flex;
    min-height: calc(var(--size-code) * 1.6 + 2 * var(--line-padding, 0px));
  }
  .hunk {
    align-items: center;
    justify-content: space-between;
    padding: 0 4px 0 14px;
    border-block: 1px solid var(--line);
    background: var(--sunken);
    font-size: calc(var(--size) - 1px);
  }
  [aria-selected="true"] :is(.line, .hunk)::before {
    content: "";
    position: absolute;
    inset: 0;
    z-index: 1;
    border-left: 3px solid var(--dim);
    pointer-events: none;
  }
  .rows:focus-within [aria-selected="true"] :is(.line, .hunk)::before {
    border: 1px solid var(--accent);
    border-left-width: 3px;
  }
  .old .line::before {
    right: 50%;
  }
  .add {
    position: absolute;
    top: 50%;
    right: 6px;
    z-index: 2;
    translate: 0 -50%;
  }
  .old .add {
    right: calc(50% + 6px);
  }
  .comment {
    display: block;
    width: 100%;
    padding: 8px 14px;
    border-block: 1px solid var(--line);
    background: var(--selected);
  }
</style>
