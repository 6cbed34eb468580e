import * as fc from "fast-check";
import { Lexer } from "marked";
import { expect, test } from "vitest";
import { Blocks } from "./blocks";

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
    const blocks = new Blocks();
    for (let end = 0; end < whole.length; end += step) blocks.read(whole.slice(0, end), true);

    expect(blocks.read(whole, true)).toEqual([...new Blocks().read(whole, false)]);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("the anchored patterns find what the library's own do", () => {
  const lines = fc.array(fc.constantFrom(...LINES, "[a]: /b", "[a]", "==="), { size: "+1" });
  const property = fc.property(lines, (all) => {
    const text = all.join("\n");
    expect(new Blocks().read(text, false).flat()).toEqual([
      ...Lexer.lex(text, { gfm: true, breaks: false }),
    ]);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("a finished block is not read again", () => {
  const blocks = new Blocks();
  const text = "one\n\ntwo\n\nthree\n\nfour";

  expect(blocks.read(text, true)[0][0]).toBe(blocks.read(`${text} and more`, true)[0][0]);
});

test("a long reply streams in parts, of which the full ones are not touched again", () => {
  const [blocks, text] = [new Blocks(), "A paragraph.\n\n- an item\n\n".repeat(2000)];
  let parts = blocks.read("", true);
  for (let end = 777; end < text.length + 777; end += 777) {
    const [before, now] = [parts.slice(0, -2), blocks.read(text.slice(0, end), true)];
    expect(before.every((part, index) => part === now[index])).toBe(true);
    parts = now;
  }

  expect(parts).toHaveLength(7);
  expect(parts).toEqual(new Blocks().read(text, false));
});

test("an enormous paragraph comes whole, in plain pieces of bounded size", () => {
  for (const text of ["*a* word ".repeat(30_000), `x${"😀".repeat(100_000)}`]) {
    const pieces = new Blocks()
      .read(text, false)
      .flat()
      .map((token) => token.raw);

    expect(pieces.join("") === text).toBe(true);
    expect(pieces.every((piece) => piece.length <= 10_000 && piece.isWellFormed())).toBe(true);
  }
});
