import type { MarkedToken, Token } from "marked";
import { Blocks } from "./blocks";
import { decodeEntities } from "./entities";

/** Markdown's words without its marks, with a line for each block, as a screen reader should get it. */
export function spoken(markdown: string): string {
  return wordsOf(new Blocks().read(markdown, false).flat()).replace(/\n+/g, "\n").trim();
}

function wordsOf(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(wordsOfOne).join("");
}

function wordsOfOne(token: MarkedToken): string {
  switch (token.type) {
    case "text":
      return token.tokens ? wordsOf(token.tokens) : decodeEntities(token.raw);
    case "strong":
    case "em":
    case "del":
    case "link":
      return wordsOf(token.tokens);
    case "paragraph":
    case "heading":
    case "blockquote":
      return `\n${wordsOf(token.tokens)}\n`;
    case "list":
      return `\n${token.items.map((it) => wordsOf(it.tokens)).join("\n")}\n`;
    case "table":
      return [token.header, ...token.rows]
        .map((row) => `\n${row.map((cell) => wordsOf(cell.tokens)).join(", ")}\n`)
        .join("");
    case "code":
      return `\n${token.text}\n`;
    case "checkbox":
      return token.raw;
    default:
      return "text" in token ? token.text : "\n";
  }
}
