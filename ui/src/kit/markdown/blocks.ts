// Splits Markdown into blocks. While text streams in, only its last blocks are read again.

import { Lexer, type Token, Tokenizer, type Tokens } from "marked";

/** More text can still merge these: a list's next item follows a blank line, for one. */
const UNSETTLED_BLOCKS = 3;
/** Reading and laying out one run of text costs more than its length, so a longer one is plain. */
const LONGEST_RUN = 10_000;

export class Blocks {
  readonly #breaks: boolean;
  #settled: Token[] = [];
  #settledLength = 0;

  /** With `breaks`, a single line break is kept, as people expect of a chat. */
  constructor(breaks = false) {
    this.#breaks = breaks;
  }

  /** With `growing`, the caller promises that `text` only ever gets longer. */
  read(text: string, growing: boolean): Token[] {
    if (!growing) return this.#lex(text);
    const tail = this.#lex(text.slice(this.#settledLength));
    for (let next = tail[0]; next && tail.length > UNSETTLED_BLOCKS; next = tail[0]) {
      // The lexer rewrites some input, such as CRLF. From there on nothing can be settled.
      if (!text.startsWith(next.raw, this.#settledLength)) break;
      this.#settledLength += next.raw.length;
      this.#settled.push(...tail.splice(0, 1));
    }
    return [...this.#settled, ...tail];
  }

  #lex(text: string): Token[] {
    try {
      const tokens = new BoundedLexer({
        gfm: true,
        breaks: this.#breaks,
        tokenizer: new TwoTildes(),
      }).lex(text);
      return tokens.flatMap((it) =>
        it.raw.length > LONGEST_RUN && ["paragraph", "html"].includes(it.type) ? plain(it.raw) : it,
      );
    } catch {
      // Nesting deep enough to overflow the stack.
      return plain(text);
    }
  }
}

class BoundedLexer extends Lexer {
  override inlineTokens(text: string, tokens: Token[] = []): Token[] {
    if (text.length <= LONGEST_RUN) return super.inlineTokens(text, tokens);
    tokens.push({ type: "escape", raw: text, text });
    return tokens;
  }
}

/** One tilde usually means "about". */
class TwoTildes extends Tokenizer {
  override del(...args: Parameters<Tokenizer["del"]>): Tokens.Del | undefined {
    return args[0].startsWith("~~") ? super.del(...args) : undefined;
  }
}

/** In pieces that end after a line, or else a word, where there is one. */
function plain(text: string): Token[] {
  const pieces: Token[] = [];
  for (let start = 0, raw; start < text.length; start += raw.length) {
    raw = text.slice(start, start + LONGEST_RUN);
    const end = raw.lastIndexOf("\n") + 1 || raw.lastIndexOf(" ") + 1;
    if (start + raw.length < text.length)
      raw = end ? raw.slice(0, end) : raw.replace(/[\ud800-\udbff]$/, "");
    pieces.push({ type: "html", block: true, pre: true, raw, text: raw });
  }
  return pieces;
}
