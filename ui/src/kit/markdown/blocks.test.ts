// Tests the incremental Markdown parser.

import * as fc from "fast-check";
import { Lexer } from "marked";
import { expect, test, vi } from "vitest";
import { BlockParser } from "./blocks";

// The properties parse thousands of texts, which is slow on a busy machine.
vi.setConfig({ testTimeout: 60_000 });

const LINES = [
  "",
  "",
  "words *and* more",
  "# Title",
  "---",
  "- item",
  "  - inner",
  "1. first",
  "    code",
  "```",
  "> quote",
  "| a | b |",
  "|---|---|",
  "<div>",
  "crlf\r",
];

test("reading a reply as it streams gives what reading it whole does", () => {
  const text = fc
    .array(fc.constantFrom(...LINES), { maxLength: 30, size: "max" })
    .map((lines) => lines.join("\n"));
  const property = fc.property(text, fc.integer({ min: 1, max: 9 }), (whole, step) => {
    const blocks = new BlockParser();
    for (let end = 0; end < whole.length; end += step) blocks.parse(whole.slice(0, end), true);

    expect(blocks.parse(whole, true)).toEqual([...new BlockParser().parse(whole, false)]);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("the anchored patterns find what the library's own do", () => {
  const lines = fc.array(fc.constantFrom(...LINES, "[a]: /b", "[a]", "==="), { size: "+1" });
  const property = fc.property(lines, (all) => {
    const text = all.join("\n");
    expect(new BlockParser().parse(text, false).flat()).toEqual([
      ...Lexer.lex(text, { gfm: true, breaks: false }),
    ]);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("a finished block is not read again", () => {
  const blocks = new BlockParser();
  const text = "one\n\ntwo\n\nthree\n\nfour";

  expect(blocks.parse(text, true)[0][0]).toBe(blocks.parse(`${text} and more`, true)[0][0]);
});

test("a long reply streams in parts, of which the full ones are not touched again", () => {
  const blocks = new BlockParser();
  const text = "A paragraph.\n\n- an item\n\n".repeat(2000);
  let parts = blocks.parse("", true);
  for (let end = 777; end < text.length + 777; end += 777) {
    const before = parts.slice(0, -2);
    const now = blocks.parse(text.slice(0, end), true);
    expect(before.every((part, index) => part === now[index])).toBe(true);
    parts = now;
  }

  expect(parts).toHaveLength(7);
  expect(parts).toEqual(new BlockParser().parse(text, false));
});

test("an enormous paragraph comes whole, in plain pieces of bounded size", () => {
  for (const text of ["*a* word ".repeat(30_000), `x${"😀".repeat(100_000)}`]) {
    const pieces = new BlockParser()
      .parse(text, false)
      .flat()
      .map((token) => token.raw);

    expect(pieces.join("") === text).toBe(true);
    expect(pieces.every((piece) => piece.length <= 10_000 && piece.isWellFormed())).toBe(true);
  }
});
