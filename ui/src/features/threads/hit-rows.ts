// A search's findings as the rows of one list: each thread, and beneath it its matching messages.

import type { FoundMessage, Hit } from "../../ipc";

export type HitRow = { key: string; hit: Hit } & (
  { type: "thread" } | { type: "message"; message: FoundMessage } | { type: "more"; left: number }
);

export function hitRowsOf(hits: Hit[]): HitRow[] {
  return hits.flatMap((hit) => {
    const { id } = hit.thread;
    const rows: HitRow[] = [{ key: id, hit, type: "thread" }];
    for (const message of hit.messages)
      rows.push({ key: `${id}-${message.position}`, hit, type: "message", message });
    const left = hit.count - hit.messages.length;
    if (left > 0) rows.push({ key: `${id}-more`, hit, type: "more", left });
    return rows;
  });
}

/** A thread's row only heads its messages, unless its title is all that matches. */
export function isOption({ type, hit }: HitRow): boolean {
  return type !== "thread" || hit.count === 0;
}
