<!-- A diff's rows, with a cursor that the keyboard, a click or a tap moves. -->
<script lang="ts">
  import { MessageSquarePlus, Undo2 } from "@lucide/svelte";
  import { tick } from "svelte";
  import { type Comment, MASK, type ThreadId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import TextForm from "../../kit/TextForm.svelte";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { storeComment } from "../../model/diff-comments";
  import { preferences } from "../../model/preferences.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import DiffCells from "./DiffCells.svelte";
  import { type PagedDiff, sidesOf } from "./paged-diff.svelte";

  interface Props {
    diff: PagedDiff;
    /** The chat that receives comments, or null if none can. */
    thread: ThreadId | null;
    onrevert: (hunk: number) => unknown;
  }
  const { diff, thread, onrevert }: Props = $props();

  const id = $props.id();
  const canRevert = (hunk: number): boolean => hunk >= 0 && !diff.reverted.includes(hunk);
  const { hunks, row_count } = $derived(diff.shape);
  const items = $derived([...new Array(row_count).keys()]);
  const digits = $derived(Math.max(3, String(Math.max(row_count, diff.shape.last_line)).length));
  const comments = $derived(
    workspace.findChat(thread)?.state?.comments.filter((comment) => comment.path === diff.path) ??
      [],
  );
  let list: { reveal: (index: number, align?: "start") => void } | undefined = $state();
  let requestedRow = $state(0);
  const cursor = $derived(Math.max(0, Math.min(row_count - 1, requestedRow)));
  let onOldSide = $state(false);
  let draft: { row: number; original: Comment; text: string } | null = $state(null);

  export function focus(): void {
    document.getElementById(id)?.focus();
  }

  export function stepToHunk(by: 1 | -1): void {
    const row =
      by > 0 ? hunks.find((start) => start > cursor) : hunks.findLast((start) => start < cursor);
    if (row !== undefined) moveCursor(row, "start");
  }

  /** Returns the cursor's line in the new version, if its row has one. */
  export function line(): number | null {
    const row = diff.row(cursor);
    return row?.type === "hunk" ? row.line : (row?.new?.number ?? null);
  }

  function moveCursor(row: number, align?: "start"): void {
    requestedRow = Math.max(0, Math.min(row_count - 1, row));
    list?.reveal(requestedRow, align);
  }

  /**
   * Returns a comment for each line of the row, the new side's last. An unwritten one has no text.
   */
  function commentsAt(index: number): Comment[] {
    const row = diff.row(index);
    return (row ? sidesOf(row) : []).flatMap((line, side) => {
      if (!line || (side === 0 && row?.type === "same")) return [];
      const removed = side === 0;
      const quote = line.pieces.join("");
      const existing = comments.find(
        (comment) =>
          comment.line === line.number &&
          comment.removed === removed &&
          (comment.quote === quote || comment.quote.includes(MASK)),
      );
      return (
        existing ?? {
          path: diff.path,
          line: line.number,
          removed,
          quote,
          text: "",
          unfinished: false,
        }
      );
    });
  }

  async function beginComment(
    row: number,
    comment = commentsAt(row).at(onOldSide ? 0 : -1),
  ): Promise<void> {
    if (!thread || !comment) return;
    draft = { row, original: comment, text: comment.text };
    await tick();
    moveCursor(row);
  }

  /**
   * Stores the comment as it is typed, so that it isn't lost when the diff is closed or replaced.
   */
  function updateComment(text: string): void {
    if (!thread || !draft) return;
    draft.text = text;
    void storeComment(thread, { ...draft.original, text, unfinished: true });
  }

  async function endComment(save: boolean): Promise<void> {
    if (thread && draft) {
      const { original, text } = draft;
      await storeComment(thread, save ? { ...original, text, unfinished: false } : { ...original });
    }
    draft = null;
    focus();
  }

  $effect(() => {
    dependOn(thread, diff);
    return () => (draft = null);
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const hunk = hunks.findLastIndex((start) => start <= cursor);
    handleKey(event, {
      ArrowDown: () => moveCursor(cursor + 1),
      ArrowUp: () => moveCursor(cursor - 1),
      ArrowLeft: () => (onOldSide = true),
      ArrowRight: () => (onOldSide = false),
      PageDown: () => moveCursor(cursor + 20),
      PageUp: () => moveCursor(cursor - 20),
      Home: () => moveCursor(0),
      End: () => moveCursor(Infinity),
      n: () => stepToHunk(1),
      p: () => stepToHunk(-1),
      Enter: () => beginComment(cursor),
      Delete: () => canRevert(hunk) && onrevert(hunk),
      Backspace: () => canRevert(hunk) && onrevert(hunk),
    });
  }

  function selectRow(event: MouseEvent, row: number): void {
    const side = (event.target as Element).closest<HTMLElement>("[data-side]")?.dataset.side;
    requestedRow = row;
    if (side) onOldSide = side === "removed";
  }
</script>

<div class="rows" style:--digits={digits} style:--line-padding={preferences.touch ? "5px" : null}>
  <VirtualList
    bind:this={list}
    {id}
    role="grid"
    aria-label={t("diff-of", { path: displayName(diff.path) })}
    aria-rowcount={row_count}
    aria-activedescendant="{id}-{cursor}"
    tabindex={0}
    {items}
    key={String}
    keepMounted={draft?.row ?? cursor}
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
        onclick={(event) => selectRow(event, index)}
      >
        <div role="gridcell" class={{ old: onOldSide && diff.layout.side_by_side }}>
          {#if row?.type === "hunk"}
            <div class="hunk dim">
              <span class="one-line">
                {t("hunk", { number: row.index + 1, of: hunks.length, line: row.line })}
              </span>
              {#if !canRevert(row.index)}<span class="done">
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
              {#if thread && index === cursor && draft?.row !== index}
                <span class="add">
                  <IconButton
                    icon={MessageSquarePlus}
                    label={t("comment-add")}
                    tabindex={-1}
                    primary
                    small
                    onclick={() => beginComment(index)}
                  />
                </span>
              {/if}
            </div>
            {#if draft?.row === index}
              <div class="comment">
                <TextForm
                  bind:text={() => draft?.text ?? "", updateComment}
                  label={t("comment")}
                  action={t("comment-save")}
                  onsubmit={() => endComment(true)}
                  oncancel={() => endComment(false)}
                />
              </div>
            {:else if comments.length > 0}
              {#each commentsAt(index).filter((comment) => comment.text) as comment (comment.removed)}
                <button
                  class={["comment verbatim", { dim: comment.unfinished }]}
                  tabindex="-1"
                  onclick={() => beginComment(index, comment)}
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
