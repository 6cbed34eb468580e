// Splits Markdown into blocks. While text streams in, only its last blocks are read again.

import { Lexer, type Token, Tokenizer, type Tokens } from "marked";
import { nameHeadings } from "./anchors";
import { withElements } from "./html";

/** More text can still merge these: a list's next item follows a blank line, for one. */
const UNSETTLED_BLOCKS = 3;
/** Reading and laying out one run of text costs more than its length, so a longer one is plain. */
const LONGEST_RUN = 10_000;

/** Blocks are drawn in parts of about this length, so that a chunk lays out one part and not all. */
const PART_LENGTH = 8000;

interface Dialect {
  /** A single line break is kept, as people expect of a chat. */
  breaks?: boolean;
  /** Harmless HTML is drawn, and headings have names. The text must be read whole. */
  file?: boolean;
}

export class Blocks {
  readonly #dialect: Dialect;
  /** The parts that are full and settled. */
  #parts: Token[][] = [];
  /** The settled blocks after those. */
  #settled: Token[] = [];
  #settledLength = 0;

  constructor(dialect: Dialect = {}) {
    this.#dialect = dialect;
  }

  /** How much of the text is never read again. */
  get settledLength(): number {
    return this.#settledLength;
  }

  /** In parts. With `growing`, the caller promises that `text` only ever gets longer. */
  read(text: string, growing: boolean): Token[][] {
    if (!growing) return inParts(this.#lex(text));
    const tail = this.#lex(text.slice(this.#settledLength));
    let count = 0;
    for (const next of tail.slice(0, -UNSETTLED_BLOCKS)) {
      // The lexer rewrites some input, such as CRLF. From there on nothing can be settled.
      if (!text.startsWith(next.raw, this.#settledLength)) break;
      this.#settledLength += next.raw.length;
      count++;
    }
    const settled = inParts([...this.#settled, ...tail.splice(0, count)]);
    this.#settled = settled.pop() ?? [];
    this.#parts.push(...settled);
    return [...this.#parts, ...inParts([...this.#settled, ...tail])];
  }

  #lex(text: string): Token[] {
    try {
      let tokens: Token[] = new BoundedLexer(this.#dialect.breaks ?? false).lex(text);
      if (this.#dialect.file) {
        tokens = withElements(tokens);
        nameHeadings(tokens);
      }
      return tokens.flatMap((it) =>
        it.raw.length > LONGEST_RUN && ["paragraph", "html"].includes(it.type) ? plain(it.raw) : it,
      );
    } catch {
      // Nesting deep enough to overflow the stack.
      return plain(text);
    }
  }
}

/** Only the blocks before it decide a block's part, so none ever moves to another. */
function inParts(tokens: Token[]): Token[][] {
  const parts: Token[][] = [];
  let length = PART_LENGTH;
  for (const token of tokens) {
    if (length >= PART_LENGTH && (token.type !== "space" || parts.length === 0))
      [parts[parts.length], length] = [[], 0];
    parts.at(-1)?.push(token);
    length += token.raw.length;
  }
  return parts;
}

/** WebKit tries some patterns that begin with `^` at every position, unless they are sticky. */
class AtStart extends RegExp {
  constructor({ source, flags }: RegExp) {
    super(source, `${flags}y`);
  }

  override exec(text: string): RegExpExecArray | null {
    this.lastIndex = 0;
    return super.exec(text);
  }
}

/** With these as they are, reading a text takes the square of its length. */
const BLOCK_RULES = {
  ...Lexer.rules.block.gfm,
  ...Object.fromEntries(
    (
      ["blockquote", "def", "fences", "heading", "hr", "html", "lheading", "list", "table"] as const
    ).map((name) => [name, new AtStart(Lexer.rules.block.gfm[name])]),
  ),
};

class BoundedLexer extends Lexer {
  constructor(breaks: boolean) {
    const tokenizer = new TwoTildes();
    super({ gfm: true, breaks, tokenizer });
    tokenizer.rules.block = BLOCK_RULES;
  }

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
