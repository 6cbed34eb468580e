// The transcript's rows. Tool calls that have finished one after another fold into one, with the
// thoughts between them.

import type { Entry, ToolKind } from "../../ipc";

/** How many calls there are of each kind, in the order in which the kinds first appear. */
export type Counts = Partial<Record<ToolKind, number>>;

export interface Row {
  /** Of its entry, or of a run's first. */
  position: number;
  /** It is a run's own line. `length` counts entries. */
  run?: { length: number; counts: Counts; open: boolean };
  /** It lies in a run that is open. */
  inside?: boolean;
}

interface Loaded {
  entries: Entry[];
  /** The first entry's position. */
  start: number;
  unchangedSince: (earlier: Entry[]) => number;
}

/** Folds entries into rows, and after a change reads only the entries from there on. */
export class Folding {
  #entries: Entry[] = [];
  #rows: Row[] = [];

  /** Every run in the result is closed. */
  rowsOf(loaded: Loaded): Row[] {
    const { entries, start } = loaded;
    const firstChanged = start + loaded.unchangedSince(this.#entries);
    const rows =
      firstChanged === start
        ? []
        : this.#rows.slice(0, this.#rows.findLastIndex((row) => endOf(row) <= firstChanged) + 1);
    const lastKept = rows.at(-1);
    const entryAt = (position: number): Entry | undefined => entries[position - start];
    for (
      let position = lastKept ? endOf(lastKept) : start;
      position < start + entries.length;
      position++
    )
      addRow(rows, position, entryAt);
    this.#entries = entries;
    this.#rows = rows;
    return rows;
  }
}

function endOf(row: Row): number {
  return row.position + (row.run?.length ?? 1);
}

/** A finished call joins the run or the finished call before it, across any thoughts. */
function addRow(
  rows: Row[],
  position: number,
  entryAt: (position: number) => Entry | undefined,
): void {
  const kind = kindIfDone(entryAt(position));
  const index = kind ? rows.findLastIndex((row) => entryAt(row.position)?.type !== "thought") : -1;
  const before = rows[index];
  const firstKind = before && kindIfDone(entryAt(before.position));
  if (!kind || !before || !firstKind) {
    rows.push({ position });
    return;
  }
  const counts: Counts = { ...(before.run?.counts ?? { [firstKind]: 1 }) };
  counts[kind] = (counts[kind] ?? 0) + 1;
  const run = { length: position + 1 - before.position, counts, open: false };
  rows.splice(index, Infinity, { position: before.position, run });
}

/** The kind that a run counts a finished call under. */
function kindIfDone(entry: Entry | undefined): ToolKind | undefined {
  if (entry?.type !== "tool" || entry.call.state !== "done") return undefined;
  const { kind } = entry.call;
  return kind === "fetch" || kind === "remove" ? "other" : kind;
}

/** Opens each run that has one of the `unfolded` positions. */
export function unfold(rows: Row[], unfolded: Set<number>): Row[] {
  if (unfolded.size === 0) return rows;
  const wanted = [...unfolded];
  return rows.flatMap((row): Row | Row[] => {
    const { position, run } = row;
    if (!run || !wanted.some((it) => position <= it && it < endOf(row))) return row;
    const inside = Array.from({ length: run.length }, (_, index) => ({
      position: position + index,
      inside: true,
    }));
    return [{ position, run: { ...run, open: true } }, ...inside];
  });
}

/** The row that shows the entry at `position`, or the run that hides it. */
export function indexOf(rows: Row[], position: number): number {
  return Math.max(
    0,
    rows.findLastIndex((row) => row.position <= position),
  );
}

/** The indexes of the last rows, about enough to fill the window. */
export function screenful(rows: Row[], entryAt: (position: number) => Entry | undefined): number[] {
  const [LINE_PX, LINE_LENGTH, indexes] = [22, 100, [] as number[]];
  for (let at = rows.length - 1, height = 0; at >= 0 && height < innerHeight; at--) {
    const entry = entryAt(rows[at]?.position ?? 0);
    const text = entry?.type === "user" || entry?.type === "reply" ? entry.text : "";
    height += LINE_PX * (1.5 + text.length / LINE_LENGTH) + (entry?.type === "user" ? 70 : 0);
    indexes.push(at);
  }
  return indexes;
}
