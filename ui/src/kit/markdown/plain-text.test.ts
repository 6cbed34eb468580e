// Tests the text that screen readers get for Markdown.

import { expect, test } from "vitest";
import { toPlainText } from "./plain-text";

test.for([
  ["## Done\n\nIt is **now** _fixed_, in `a.ts`.", "Done\nIt is now fixed, in a.ts."],
  ["See [the docs](https://example.com/a/b) ![a chart](c.png)", "See the docs a chart"],
  ["- one\n  - **two**\n- three\n\n---\n\n> four", "one\ntwo\nthree\nfour"],
  ["| a | b |\n|---|---|\n| 1 | *2* |", "a, b\n1, 2"],
  ["Run:\n```sh\nls *.ts\n```\n2 \\* 3 <b>", "Run:\nls *.ts\n2 * 3 <b>"],
  ["Cut short:\n```js\nlet a", "Cut short:\nlet a"],
])("%j is spoken without its marks", ([markdown, words]) => {
  expect(toPlainText(markdown)).toBe(words);
});
