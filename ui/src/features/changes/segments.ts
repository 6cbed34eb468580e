// A diff's line is cut twice, by its syntax and by what changed in it. This joins the two.

import type { Span } from "../../kit/highlight";

interface Segment extends Span {
  marked: boolean;
}

/** Every second of `pieces` is marked. `spans` spell the same text, if there are any. */
export function segmentsOf(pieces: string[], spans: Span[] = []): Segment[] {
  const segments: Segment[] = [];
  let [next, left] = [0, 0];
  for (const [index, piece] of pieces.entries()) {
    for (let rest = piece; rest;) {
      left ||= spans[next++]?.text.length ?? Infinity;
      const text = rest.slice(0, left);
      segments.push({ text, classes: spans[next - 1]?.classes ?? "", marked: index % 2 === 1 });
      [rest, left] = [rest.slice(text.length), left - text.length];
    }
  }
  return segments;
}
