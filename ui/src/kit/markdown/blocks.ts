// Splits Markdown into blocks. While text streams in, only its last blocks are read again.

import { Lexer, type Token, Tokenizer, type Tokens } from "marked";
import { nameHeadings } from "./anchors";
import { withElements } from "./html";

/**
 * How many blocks at the end may still merge as text arrives, as when a list item follows a blank
 * line.
 */
const UNSETTLED_BLOCKS = 3;
/**
 * A run of text longer than this is shown plain, because the cost of parsing and layout grows
 * faster than its length.
 */
const MAX_RUN_LENGTH = 10_000;

/** Blocks are drawn in parts of about this length, so that a chunk lays out one part and not all. */
const PART_LENGTH = 8000;

interface Dialect {
  /** Whether a single line break is kept, as people expect of a chat. */
  breaks?: boolean;
  /** Whether harmless HTML is drawn and headings get names. The text must then be parsed whole. */
  file?: boolean;
}

export class BlockParser {
  readonly #dialect: Dialect;
  /** The parts that are full and settled. */
  #parts: Token[][] = [];
  /** The settled blocks that follow the full parts. */
  #settled: Token[] = [];
  #settledLength = 0;

  constructor(dialect: Dialect = {}) {
    this.#dialect = dialect;
  }

  /** How many characters of the text are settled, and so are never parsed again. */
  get settledLength(): number {
    return this.#settledLength;
  }

  /**
   * Parses `text` into parts. With `streaming`, the caller promises that `text` only ever gets
   * longer.
   */
  parse(text: string, streaming: boolean): Token[][] {
    if (!streaming) return groupIntoParts(this.#lex(text));
    const tail = this.#lex(text.slice(this.#settledLength));
    let count = 0;
    for (const next of tail.slice(0, -UNSETTLED_BLOCKS)) {
      // The lexer rewrites some input, such as CRLF. From there on nothing can be settled.
      if (!text.startsWith(next.raw, this.#settledLength)) break;
      this.#settledLength += next.raw.length;
      count++;
    }
    const settled = groupIntoParts([...this.#settled, ...tail.splice(0, count)]);
    this.#settled = settled.pop() ?? [];
    this.#parts.push(...settled);
    return [...this.#parts, ...groupIntoParts([...this.#settled, ...tail])];
  }

  #lex(text: string): Token[] {
    try {
      let tokens: Token[] = new BoundedLexer(this.#dialect.breaks ?? false).lex(text);
      if (this.#dialect.file) {
        tokens = withElements(tokens);
        nameHeadings(tokens);
      }
      return tokens.flatMap((token) =>
        token.raw.length > MAX_RUN_LENGTH && ["paragraph", "html"].includes(token.type)
          ? plainTokens(token.raw)
          : token,
      );
    } catch {
      // The nesting was deep enough to overflow the stack.
      return plainTokens(text);
    }
  }
}

/**
 * Groups blocks into parts. Only earlier blocks decide a block's part, so no block ever changes
 * parts.
 */
function groupIntoParts(tokens: Token[]): Token[][] {
  const parts: Token[][] = [];
  let length = PART_LENGTH;
  for (const token of tokens) {
    if (length >= PART_LENGTH && (token.type !== "space" || parts.length === 0)) {
      parts.push([]);
      length = 0;
    }
    parts.at(-1)?.push(token);
    length += token.raw.length;
  }
  return parts;
}

/**
 * A sticky pattern. WebKit tries some patterns that begin with `^` at every position, unless they
 * are sticky.
 */
class StickyRegExp extends RegExp {
  constructor({ source, flags }: RegExp) {
    super(source, `${flags}y`);
  }

  override exec(text: string): RegExpExecArray | null {
    this.lastIndex = 0;
    return super.exec(text);
  }
}

/** The block rules, made sticky. With the library's own, parsing takes quadratic time in WebKit. */
const BLOCK_RULES = {
  ...Lexer.rules.block.gfm,
  ...Object.fromEntries(
    (
      ["blockquote", "def", "fences", "heading", "hr", "html", "lheading", "list", "table"] as const
    ).map((name) => [name, new StickyRegExp(Lexer.rules.block.gfm[name])]),
  ),
};

class BoundedLexer extends Lexer {
  constructor(breaks: boolean) {
    const tokenizer = new DoubleTildeTokenizer();
    super({ gfm: true, breaks, tokenizer });
    tokenizer.rules.block = BLOCK_RULES;
  }

  override inlineTokens(text: string, tokens: Token[] = []): Token[] {
    if (text.length <= MAX_RUN_LENGTH) return super.inlineTokens(text, tokens);
    tokens.push({ type: "escape", raw: text, text });
    return tokens;
  }
}

/** Strikes text through only between double tildes, because a single one usually means "about". */
class DoubleTildeTokenizer extends Tokenizer {
  override del(...args: Parameters<Tokenizer["del"]>): Tokens.Del | undefined {
    return args[0].startsWith("~~") ? super.del(...args) : undefined;
  }
}

/** Splits a text into plain tokens, each of which ends after a line or else a word where it can. */
function plainTokens(text: string): Token[] {
  const pieces: Token[] = [];
  for (let start = 0, raw; start < text.length; start += raw.length) {
    raw = text.slice(start, start + MAX_RUN_LENGTH);
    const end = raw.lastIndexOf("\n") + 1 || raw.lastIndexOf(" ") + 1;
    if (start + raw.length < text.length)
      raw = end ? raw.slice(0, end) : raw.replace(/[\ud800-\udbff]$/, "");
    pieces.push({ type: "html", block: true, pre: true, raw, text: raw });
  }
  return pieces;
}
