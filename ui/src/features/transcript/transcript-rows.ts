// The transcript's rows. Consecutive finished tool calls, with the thoughts between them, fold into
// one row, which is called a run.

import type { Entry, ToolKind } from "../../ipc";

/** How many calls there are of each kind, in the order in which the kinds first appear. */
export type CallCounts = Partial<Record<ToolKind, number>>;

export interface TranscriptRow {
  /** The position of the row's entry, or of a run's first entry. */
  position: number;
  /** The run, if the row stands for one. `length` counts its entries. */
  run?: { length: number; counts: CallCounts; open: boolean };
  /** Whether the row's entry lies in an expanded run. */
  inRun?: boolean;
}

interface LoadedEntries {
  entries: Entry[];
  /** The first entry's position. */
  start: number;
  unchangedSince: (earlier: Entry[]) => number;
}

/** Folds entries into rows, and after a change reads only the entries from there on. */
export class RowFolder {
  #entries: Entry[] = [];
  #rows: TranscriptRow[] = [];

  /** Returns the rows, with every run collapsed. */
  rowsOf(loaded: LoadedEntries): TranscriptRow[] {
    const { entries, start } = loaded;
    const firstChanged = start + loaded.unchangedSince(this.#entries);
    const keptCount =
      firstChanged === start
        ? 0
        : this.#rows.findLastIndex((row) => endOf(row) <= firstChanged) + 1;
    const rows = this.#rows.slice(0, keptCount);
    const lastKept = rows.at(-1);
    const firstToFold = lastKept ? endOf(lastKept) : start;
    const entryAt = (position: number): Entry | undefined => entries[position - start];
    for (let position = firstToFold; position < start + entries.length; position++)
      addRow(rows, position, entryAt);
    this.#entries = entries;
    this.#rows = rows;
    return rows;
  }
}

function endOf(row: TranscriptRow): number {
  return row.position + (row.run?.length ?? 1);
}

/**
 * Adds an entry. A finished call joins the run or the finished call before it, across any thoughts.
 */
function addRow(
  rows: TranscriptRow[],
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
  const counts: CallCounts = { ...(before.run?.counts ?? { [firstKind]: 1 }) };
  counts[kind] = (counts[kind] ?? 0) + 1;
  const run = { length: position + 1 - before.position, counts, open: false };
  rows.splice(index, Infinity, { position: before.position, run });
}

/** Returns the kind that a run counts a finished call under, or undefined for any other entry. */
function kindIfDone(entry: Entry | undefined): ToolKind | undefined {
  if (entry?.type !== "tool" || entry.call.state !== "done") return undefined;
  // A call that left a process keeps its own row, which tells how that process is doing.
  if (entry.call.process) return undefined;
  const { kind } = entry.call;
  return kind === "fetch" || kind === "remove" ? "other" : kind;
}

/** Expands each run that contains one of the `expanded` positions. */
export function expandRuns(rows: TranscriptRow[], expanded: Set<number>): TranscriptRow[] {
  if (expanded.size === 0) return rows;
  const positions = [...expanded];
  return rows.flatMap((row): TranscriptRow | TranscriptRow[] => {
    const { position, run } = row;
    if (!run || !positions.some((other) => position <= other && other < endOf(row))) return row;
    const members = Array.from({ length: run.length }, (_, index): TranscriptRow => ({
      position: position + index,
      inRun: true,
    }));
    return [{ position, run: { ...run, open: true } }, ...members];
  });
}

/** Returns the index of the row that shows the entry at `position`, or of the run that hides it. */
export function rowIndexOf(rows: TranscriptRow[], position: number): number {
  const index = rows.findLastIndex((row) => row.position <= position);
  return Math.max(0, index);
}

/** Returns the indexes of the last rows, about enough of them to fill the window. */
export function lastScreenful(
  rows: TranscriptRow[],
  entryAt: (position: number) => Entry | undefined,
): number[] {
  const LINE_PX = 22;
  const LINE_LENGTH = 100;
  const indexes: number[] = [];
  for (let index = rows.length - 1, height = 0; index >= 0 && height < innerHeight; index--) {
    const entry = entryAt(rows[index]?.position ?? 0);
    const text = entry?.type === "user" || entry?.type === "reply" ? entry.text : "";
    height += LINE_PX * (1.5 + text.length / LINE_LENGTH) + (entry?.type === "user" ? 70 : 0);
    indexes.push(index);
  }
  return indexes;
}
