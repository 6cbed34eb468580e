// Tests how a process's output becomes lines with colours.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LogBuffer, MAX_CHARACTERS, MAX_LINE_LENGTH, MAX_LINES } from "./log-buffer";
import { spansOf } from "./log-colours";

function bufferOf(...texts: string[]): LogBuffer {
  const buffer = new LogBuffer();
  for (const text of texts) buffer.add({ text, end: 0, replaces: false, is_cut: false });
  return buffer;
}

const drawn = ({ lines }: LogBuffer) => lines.map(({ raw, style }) => spansOf(raw, style));

test.for([
  ["10%\r100%\ndone", "100%\ndone"],
  ["one\r\ntwo\r\n", "one\ntwo\n"],
  ["kept\r\x1b[0m", "kept"],
  ["a long line\r\rshort\r\x1b[0m\n", "short\n"],
  ["\n\n<b>[31m</b>\n", "\n\n<b>[31m</b>\n"],
])("%j reads as %j", ([output, text]) => {
  expect(bufferOf(output).text()).toBe(text);
});

test.for([
  ["1;31", { bold: true, colour: "red" }],
  ["1;2;22;92", { bold: false, faint: false, colour: "green" }],
  ["31;", {}],
  ["30;41", { background: "red" }],
  ["90", { colour: "grey" }],
  ["38;5;33;1", { colour: "blue", bold: true }],
  ["38;5;244", { colour: "grey" }],
  ["38;2;255;255;255", {}],
  ["48;2;250;0;200;3", { background: "magenta", italic: true }],
  ["38:2::0:200:200;4:3", { colour: "cyan", underlined: true }],
  ["58;5;1", {}],
  ["38", {}],
] as const)("the sequence %s gives %j", ([parameters, style]) => {
  expect(spansOf(`\x1b[${parameters}mtext`, {})).toEqual([{ text: "text", style }]);
});

test("a colour lasts into the next line, also from text that was overwritten", () => {
  const style = { colour: "red" };

  expect(drawn(bufferOf("\x1b[31m1%\r2%\n", "next"))).toEqual([
    [{ text: "2%\n", style }],
    [{ text: "next", style }],
  ]);
});

test("the lines don't depend on how the output was divided", () => {
  const piece = fc.constantFrom("a", "語", "\n", "\r", "\r\n", "\x1b[31m", "\x1b[1m", "\x1b[m");
  const property = fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
    expect(bufferOf(...pieces).lines).toEqual(bufferOf(pieces.join("")).lines);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.for(["😀", "\x1b[32mx"])("a huge line of %j is divided without harm", (unit) => {
  const buffer = bufferOf(`..${unit.repeat(3000)}`, `.${unit.repeat(9000)}`);

  const texts = drawn(buffer).flatMap((spans) => spans.map((span) => span.text));
  expect(buffer.lines.every((line) => line.raw.length <= MAX_LINE_LENGTH)).toBe(true);
  expect(texts.every((text) => text.isWellFormed() && !text.includes("\x1b"))).toBe(true);
  expect(texts.join("")).toBe(buffer.text());
  expect([...buffer.text()]).toHaveLength(12_003);
});

test("only the end is kept, by lines and by characters, and the cut is known", () => {
  const full = "y\n".repeat(MAX_LINES);
  expect(bufferOf(full).isCut).toBe(false);

  for (const buffer of [bufferOf(full, "end"), bufferOf(`${full}${full}end`)]) {
    expect(buffer).toMatchObject({ isCut: true, lines: { length: MAX_LINES } });
    expect(buffer.text().endsWith("y\nend")).toBe(true);
  }

  const endless = bufferOf(".".repeat(2 * MAX_CHARACTERS));
  expect(endless.isCut).toBe(true);
  expect(endless.text().length).toBeLessThanOrEqual(MAX_CHARACTERS);
  expect(bufferOf(...Array(5000).fill(`\r${"#".repeat(500)}`)).isCut).toBe(false);
});
