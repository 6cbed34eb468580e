// Turns the harmless HTML in a Markdown file into tokens. The browser's parser never sees it: a tag
// becomes an element only if it is listed here, and it keeps only the attributes that are read here.

import type { MarkedToken, Token, Tokens } from "marked";
import { decodeEntities } from "./entities";

export interface ElementToken {
  type: "element";
  raw: string;
  tag: string;
  tokens: Token[];
  /** The name by which a link leads to the element. */
  anchor?: string;
  align?: string;
  open?: boolean;
  colspan?: string;
  rowspan?: string;
}

export interface ImageToken extends Tokens.Image {
  width?: string;
  height?: string;
}

const TAGS = new Set(
  `a b blockquote br center code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li
   mark ol p picture pre s samp small source span strong sub summary sup table tbody td tfoot th
   thead tr u ul`.split(/\s+/),
);
const EMPTY_TAGS = new Set(["br", "hr", "img", "source"]);
/** For each tag whose end may be left out, the start tags that end it. */
const ENDED_BY: Record<string, string[] | undefined> = {
  p: ["p"],
  li: ["li"],
  dt: ["dt", "dd"],
  dd: ["dt", "dd"],
  td: ["td", "th", "tr"],
  th: ["td", "th", "tr"],
  tr: ["tr"],
};
/** Tags nested deeper than this show as text, because drawing them would overflow the stack. */
const MAX_DEPTH = 50;

const ATTRIBUTE = /\s+([^\s"'<>/=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'=<>`]+)))?/g;
/**
 * Matches a comment or a tag. The bound on attributes keeps the time linear for a text that is full
 * of unfinished tags.
 */
const MARKUP = new RegExp(
  `<!--[^]*?(?:-->|$)|<(?<end>/?)(?<tag>[a-z][a-z0-9]*)(?<attributes>(?:${ATTRIBUTE.source}){0,30})\\s*/?>`,
  "gi",
);

/**
 * Returns the tokens with an element for each known tag. Other tags stay text, and comments are
 * dropped.
 */
export function withElements(tokens: Token[], depth = 0): Token[] {
  const tree = new TreeBuilder(depth);
  for (const token of tokens as MarkedToken[]) {
    if (token.type === "html") tree.addHtml(token);
    else tree.add(withElementsInside(token, tree.depth + 1));
  }
  return tree.tokens;
}

function withElementsInside(token: MarkedToken, depth: number): Token {
  if (token.type === "list") {
    for (const item of token.items) item.tokens = withElements(item.tokens, depth);
  } else if (token.type === "table") {
    for (const cell of [token.header, ...token.rows].flat())
      cell.tokens = withElements(cell.tokens, depth);
  } else if ("tokens" in token && token.tokens) {
    token.tokens = withElements(token.tokens, depth);
  }
  return token;
}

/** Collects a row of tokens, and nests those that stand between a tag's start and its end. */
class TreeBuilder {
  readonly tokens: Token[] = [];
  readonly #outerDepth: number;
  /** The tags that have yet to end, the innermost last. */
  readonly #open: { tag: string; tokens: Token[] }[] = [];

  constructor(outerDepth: number) {
    this.#outerDepth = outerDepth;
  }

  get depth(): number {
    return this.#outerDepth + this.#open.length;
  }

  add(token: Token): void {
    (this.#open.at(-1)?.tokens ?? this.tokens).push(token);
  }

  addHtml(html: Tokens.HTML | Tokens.Tag): void {
    let consumed = 0;
    for (const match of html.text.matchAll(MARKUP)) {
      const { end, attributes = "", tag: source } = match.groups ?? {};
      const tag = source?.toLowerCase();
      if (tag !== undefined && (!TAGS.has(tag) || (!end && this.depth >= MAX_DEPTH))) continue;
      this.#addText(html.text.slice(consumed, match.index));
      consumed = match.index + match[0].length;
      if (tag === undefined) continue;
      if (end) this.#end(tag);
      else this.#start(tag, attributesOf(attributes), match[0]);
    }
    if (consumed === 0) this.add(html);
    else this.#addText(html.text.slice(consumed));
  }

  #addText(text: string): void {
    if (text) this.add({ type: "text", raw: text, text });
  }

  #start(tag: string, attributes: Map<string, string>, raw: string): void {
    while (ENDED_BY[this.#open.at(-1)?.tag ?? ""]?.includes(tag)) this.#open.pop();
    const tokens: Token[] = [];
    this.add(tokenOf(tag, attributes, raw, tokens));
    if (!EMPTY_TAGS.has(tag)) this.#open.push({ tag, tokens });
  }

  /** Ends a tag, and whatever was left open inside it. An end tag without a start does nothing. */
  #end(tag: string): void {
    const index = this.#open.findLastIndex((element) => element.tag === tag);
    if (index >= 0) this.#open.length = index;
  }
}

function attributesOf(source: string): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const [, name = "", doubleQuoted, singleQuoted, bare] of source.matchAll(ATTRIBUTE))
    attributes.set(name.toLowerCase(), decodeEntities(doubleQuoted ?? singleQuoted ?? bare ?? ""));
  return attributes;
}

/**
 * Builds the token for a tag. Images and links become Markdown's own tokens, so that the same rules
 * decide what they may reach.
 */
function tokenOf(
  tag: string,
  attributes: Map<string, string>,
  raw: string,
  tokens: Token[],
): Token {
  const valid = (name: string, form: RegExp): string | undefined =>
    form.exec(attributes.get(name)?.toLowerCase() ?? "")?.[1];
  if (tag === "img") {
    const image: ImageToken = {
      type: "image",
      raw,
      href: attributes.get("src")?.trim() ?? "",
      title: null,
      text: attributes.get("alt") ?? "",
      tokens,
      width: valid("width", /^(\d{1,4}%?)(px)?$/),
      height: valid("height", /^(\d{1,4})(px)?$/),
    };
    return image;
  }
  const href = tag === "a" ? attributes.get("href")?.trim() : undefined;
  const element: ElementToken = {
    type: "element",
    raw,
    tag: tag === "center" ? "div" : ["a", "picture", "source"].includes(tag) ? "span" : tag,
    tokens: href ? [{ type: "link", raw, href, title: null, text: "", tokens }] : tokens,
    anchor: attributes.get("id") ?? attributes.get("name"),
    align: tag === "center" ? "center" : valid("align", /^(left|center|right)$/),
    open: tag === "details" && attributes.has("open") ? true : undefined,
    colspan: valid("colspan", /^(\d{1,2})$/),
    rowspan: valid("rowspan", /^(\d{1,2})$/),
  };
  return element;
}
