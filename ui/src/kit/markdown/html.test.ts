// Tests which HTML in a Markdown file becomes elements.

import * as fc from "fast-check";
import type { Token } from "marked";
import { expect, test } from "vitest";
import { BlockParser } from "./blocks";

interface TokenNode {
  type: string;
  raw: string;
  tag?: string;
  slug?: string;
  tokens?: Token[];
  items?: Token[];
}

const read = (text: string): TokenNode[] =>
  new BlockParser({ file: true }).parse(text, false).flat();
const childrenOf = (node: TokenNode): TokenNode[] => node.tokens ?? node.items ?? [];
const everyNode = (nodes: TokenNode[]): TokenNode[] =>
  nodes.flatMap((node) => [node, ...everyNode(childrenOf(node))]);

/** Writes each element as its tag, with its content in brackets. */
function outline(nodes: TokenNode[]): string {
  const parts = nodes.map((node) => {
    const inner = outline(childrenOf(node));
    if (node.type === "element" || node.type === "link")
      return `${node.tag ?? node.type}[${inner}]`;
    return node.type === "image" ? "image" : inner || node.raw.trim();
  });
  return parts.filter(Boolean).join(" ");
}

test.for([
  ["<details><summary>A</summary>\n\n*b*\n\n</details>\n\nc", "details[summary[A] b] c"],
  ["<DETAILS>\n\n<details>\n\na\n\n</details>\n\nb", "details[details[a] b]"],
  ["- <kbd>K</kbd> a\n- b</div>", "kbd[K] a b"],
  ['<p align=center><a href="a.md"><img src="a>.png"/></a></p>', "p[span[link[image]]]"],
  ["<table><tr><td>a<td>b<tr><td>c</table>d", "table[tr[td[a] td[b]] tr[td[c]]] d"],
  ["<div><script>a</script><!-- b --></div>", "div[<script>a</script>]"],
  ["Vec<String> `<b>`\n\n```\n<b>\n```", "Vec <String> `<b>` ```\n<b>\n```"],
])("%j is read as %j", ([text, expected]) => {
  expect(outline(read(text))).toBe(expected);
});

test("headings get GitHub's names, in the order of the file", () => {
  const text = "# A b\n\n> ## A *b*\n\n<h2>A b-1</h2>\n\n## `x_y()`: 设计 ![c](d)\n\n- # É!";

  const slugs = everyNode(read(text)).flatMap((node) => node.slug ?? []);

  expect(slugs).toEqual(["a-b", "a-b-1", "a-b-1-1", "x_y-设计-", "é"]);
});

test("no text gives an element that can run or fetch, or nests without end", () => {
  const pieces =
    '<|</|>|/>| |=|"|\n\n|<!--|-->|b|div|<div>|img|script|iframe|svg|style|form|src|onload';
  const texts = fc.array(fc.constantFrom(...pieces.split("|")), { maxLength: 40, size: "max" });
  const property = fc.property(texts, (all) => {
    for (const { tag } of everyNode(read(all.join(""))))
      expect([undefined, "b", "div"]).toContain(tag);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });

  expect(everyNode(read("<div>".repeat(20_000))).filter((node) => node.tag)).toHaveLength(50);
});
