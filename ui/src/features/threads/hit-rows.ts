// Turns a message search's results into the rows of one list: each thread, and below it its
// messages.

import type { FoundMessage, ThreadHit } from "../../ipc";

export type HitRow = { key: string; hit: ThreadHit } & (
  | { type: "thread" }
  | { type: "message"; message: FoundMessage }
  | { type: "more"; remaining: number }
);

export function hitRowsOf(hits: ThreadHit[]): HitRow[] {
  return hits.flatMap((hit) => {
    const { id } = hit.thread;
    const rows: HitRow[] = [{ key: id, hit, type: "thread" }];
    for (const message of hit.messages)
      rows.push({ key: `${id}-${message.position}`, hit, type: "message", message });
    const remaining = hit.count - hit.messages.length;
    if (remaining > 0) rows.push({ key: `${id}-more`, hit, type: "more", remaining });
    return rows;
  });
}

/**
 * Whether the cursor can rest on the row. A thread's row is only a heading, unless just its title
 * matches.
 */
export function isOption({ type, hit }: HitRow): boolean {
  return type !== "thread" || hit.count === 0;
}
