// The transcript's rows. Tool calls that have finished one after another fold into one, with the
// thoughts between them.

import type { Entry } from "../../ipc";

export interface Row {
  /** Of its entry, or of a run's first. */
  position: number;
  /** It is a run's own line. `length` counts entries. */
  run?: { length: number; open: boolean };
  /** It lies in a run that is open. */
  inside?: boolean;
}

const isDone = (entry?: Entry): boolean => entry?.type === "tool" && entry.call.state === "done";

/** `start` is the first entry's position. A run is open if any of its positions is `unfolded`. */
export function rowsOf(entries: Entry[], start: number, unfolded: Set<number>): Row[] {
  const [rows, wanted]: [Row[], number[]] = [[], [...unfolded]];
  for (let first = 0; first < entries.length;) {
    let [position, length] = [start + first, 1];
    for (let next = first + 1; isDone(entries[first]); next++) {
      if (isDone(entries[next])) length = next - first + 1;
      else if (entries[next]?.type !== "thought") break;
    }
    first += length;
    if (length === 1) {
      rows.push({ position });
      continue;
    }
    const open = wanted.some((it) => position <= it && it < position + length);
    rows.push({ position, run: { length, open } });
    while (open && length-- > 0) rows.push({ position: position++, inside: true });
  }
  return rows;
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
