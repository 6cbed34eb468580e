// Merges the two ways in which a diff's line is split: by its syntax, and by what changed in it.

import type { Span } from "../../kit/highlight";

interface Segment extends Span {
  marked: boolean;
}

/**
 * Every second one of `pieces` is a changed one. `spans`, if there are any, spell the same text.
 */
export function segmentsOf(pieces: string[], spans: Span[] = []): Segment[] {
  const segments: Segment[] = [];
  let nextSpan = 0;
  let leftInSpan = 0;
  for (const [index, piece] of pieces.entries()) {
    for (let rest = piece; rest;) {
      if (leftInSpan === 0) {
        leftInSpan = spans[nextSpan]?.text.length ?? Infinity;
        nextSpan++;
      }
      const text = rest.slice(0, leftInSpan);
      segments.push({ text, classes: spans[nextSpan - 1]?.classes ?? "", marked: index % 2 === 1 });
      rest = rest.slice(text.length);
      leftInSpan -= text.length;
    }
  }
  return segments;
}
