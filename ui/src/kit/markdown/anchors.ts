// The names by which a link such as `#getting-started` finds a place in a Markdown file.

import type { MarkedToken, Token } from "marked";
import { decodeEntities } from "./entities";
import type { ElementToken } from "./html";

type AnyToken = MarkedToken | ElementToken;

/** Gives each heading the name that GitHub would: a second "Usage" is `usage-1`. */
export function nameHeadings(tokens: Token[], repeats = new Map<string, number>()): void {
  for (const token of tokens as AnyToken[]) {
    if (token.type === "heading" || (token.type === "element" && /^h\d$/.test(token.tag))) {
      const baseSlug = slugOf(textOf(token));
      let slug = baseSlug;
      while (repeats.has(slug)) {
        repeats.set(baseSlug, (repeats.get(baseSlug) ?? 0) + 1);
        slug = `${baseSlug}-${repeats.get(baseSlug)}`;
      }
      repeats.set(slug, 0);
      Object.assign(token, { slug });
    } else if (token.type === "list") {
      nameHeadings(token.items, repeats);
    } else if ("tokens" in token && token.tokens) {
      nameHeadings(token.tokens, repeats);
    }
  }
}

function slugOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\p{Pc} -]/gu, "")
    .replaceAll(" ", "-");
}

function textOf(token: AnyToken): string {
  if (token.type === "image") return "";
  if ("tokens" in token && token.tokens) return (token.tokens as AnyToken[]).map(textOf).join("");
  if (token.type === "text") return decodeEntities(token.raw);
  return "text" in token ? token.text : "";
}

/**
 * Finds the element with that name in rendered Markdown. Names are data attributes and not ids, so
 * that a file can't take an id or a global name from the app.
 */
export function findAnchor(page: HTMLElement, name: string): HTMLElement | undefined {
  const named = [...page.querySelectorAll<HTMLElement>("[data-anchor], [data-slug]")];
  return (
    named.find(({ dataset }) => dataset.anchor === name) ??
    named.find(({ dataset }) => dataset.slug === name.toLowerCase())
  );
}
