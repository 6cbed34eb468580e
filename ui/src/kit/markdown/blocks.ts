// Splits Markdown into blocks. While text streams in, only its last blocks are read again.

import { Lexer, type Token } from "marked";

/** More text can still merge these: a list's next item follows a blank line, for one. */
const UNSETTLED_BLOCKS = 3;

export class Blocks {
  #settled: Token[] = [];
  #settledLength = 0;

  /** With `growing`, the caller promises that `text` only ever gets longer. */
  read(text: string, growing: boolean): Token[] {
    if (!growing) return lex(text);
    const tail = lex(text.slice(this.#settledLength));
    for (let next = tail[0]; next && tail.length > UNSETTLED_BLOCKS; next = tail[0]) {
      // The lexer rewrites some input, such as CRLF. From there on nothing can be settled.
      if (!text.startsWith(next.raw, this.#settledLength)) break;
      this.#settledLength += next.raw.length;
      this.#settled.push(...tail.splice(0, 1));
    }
    return [...this.#settled, ...tail];
  }
}

function lex(text: string): Token[] {
  try {
    return Lexer.lex(text, { gfm: true });
  } catch {
    // Nesting deep enough to overflow the stack.
    return [{ type: "html", block: true, pre: true, raw: text, text }];
  }
}
