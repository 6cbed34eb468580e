// Tool calls that have finished one after another fold into one line, with the thoughts between them.

import type { Entry, ToolCall } from "../../ipc";

export interface Run {
  /** Indexes of its first and last entries, which are both calls. */
  first: number;
  last: number;
  calls: ToolCall[];
}

const isDone = (entry: Entry | undefined): boolean =>
  entry?.type === "tool" && entry.call.state === "done";
const folds = (entry: Entry | undefined): boolean => isDone(entry) || entry?.type === "thought";

/** The run that holds the entry at `index`, if there is one of two calls or more. */
export function runAt(entries: Entry[], index: number): Run | undefined {
  if (!folds(entries[index])) return undefined;
  let [first, last] = [index, index];
  while (folds(entries[first - 1])) first--;
  while (folds(entries[last + 1])) last++;
  while (first <= last && !isDone(entries[first])) first++;
  while (first <= last && !isDone(entries[last])) last--;
  const calls = entries.slice(first, last + 1).flatMap((it) => (it.type === "tool" ? it.call : []));
  return calls.length > 1 && first <= index && index <= last ? { first, last, calls } : undefined;
}
