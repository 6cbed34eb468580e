// Tests the merging of a line's syntax spans with its changed pieces.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { segmentsOf } from "./segments";

test("each character keeps both its syntax and its mark", () => {
  const cuts = fc.array(fc.nat(5), { maxLength: 6 });
  const cut = (lengths: number[]) =>
    [...lengths, 30 - lengths.reduce((a, b) => a + b, 0)].map((n) => "x".repeat(n));
  const each = <T>(parts: string[], of: (index: number) => T) =>
    parts.flatMap((part, index) => Array.from(part, () => of(index)));

  fc.assert(
    fc.property(cuts, cuts, (a, b) => {
      const pieces = cut(a);
      const texts = cut(b).filter(Boolean);
      const segments = segmentsOf(
        pieces,
        texts.map((text, index) => ({ text, classes: `${index}` })),
      );

      const parts = segments.map((segment) => segment.text);
      expect(each(parts, (index) => segments[index].classes)).toEqual(each(texts, String));
      expect(each(parts, (index) => segments[index].marked)).toEqual(
        each(pieces, (index) => index % 2 === 1),
      );
    }),
    { seed: 7 },
  );
});
