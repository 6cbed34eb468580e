// Turns Markdown into plain text for screen readers.

import type { MarkedToken, Token } from "marked";
import { BlockParser } from "./blocks";
import { decodeEntities } from "./entities";

/** Returns the text without its markup, with a line for each block. */
export function toPlainText(markdown: string): string {
  return textOf(new BlockParser().parse(markdown, false).flat()).replace(/\n+/g, "\n").trim();
}

function textOf(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(textOfToken).join("");
}

function textOfToken(token: MarkedToken): string {
  switch (token.type) {
    case "text":
      return token.tokens ? textOf(token.tokens) : decodeEntities(token.raw);
    case "strong":
    case "em":
    case "del":
    case "link":
      return textOf(token.tokens);
    case "paragraph":
    case "heading":
    case "blockquote":
      return `\n${textOf(token.tokens)}\n`;
    case "list":
      return `\n${token.items.map((item) => textOf(item.tokens)).join("\n")}\n`;
    case "table":
      return [token.header, ...token.rows]
        .map((row) => `\n${row.map((cell) => textOf(cell.tokens)).join(", ")}\n`)
        .join("");
    case "code":
      return `\n${token.text}\n`;
    case "checkbox":
      return token.raw;
    default:
      return "text" in token ? token.text : "\n";
  }
}
