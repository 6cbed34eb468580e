// A pseudo-locale: English in brackets, and longer by 40%, as a translation may be.

const FILLER = "ẋẋẋẋẋẋ ".repeat(60);

/** Rewrites a Fluent catalogue so that each message is its original and filler, between ⟦ and ⟧. */
export function lengthened(source: string): string {
  return source.replace(/^([a-z-]+) =(.*(?:\n+ .*)*)/gm, (_, id: string, pattern: string) => {
    const lines = pattern
      .split("\n")
      .map((it) => it.replace(/^\s*\*?\[.*?\]|\{.*?(\}|->)|\}/g, ""));
    const extra = Math.ceil(0.4 * Math.max(...lines.map((it) => it.trim().length)));
    // The marks are two of the extra characters.
    const filler = FILLER.slice(0, Math.max(0, extra - 3)).trim();
    return `plain-${id} =${pattern}\n${id} = ⟦{ plain-${id} }${filler && ` ${filler}`}⟧`;
  });
}

/** Makes a pattern for an English name with any marks and filler in it. */
export function inPseudo(name: string): RegExp {
  const characters = [...name.replaceAll(" ", "")].map((it) =>
    it.replace(/[$()*+.?[\\\]^{|}]/, "\\$&"),
  );
  return new RegExp(["^", ...characters, "$"].join("[⟦⟧ẋ ]*"));
}

/** Runs in the page, and returns every word that is shown or spoken outside the marks. */
export function unmarkedWords(): string[] {
  const spoken = ["aria-label", "aria-description", "title", "placeholder", "alt", "data-detail"];
  const texts = [
    ...document.body.querySelectorAll(
      "*:not(style, .xterm *, .cm-content *, pre, pre *, code, code *, kbd)",
    ),
  ].flatMap((element) => [
    [...element.childNodes].map((node) => (node instanceof Text ? node.data : " ")).join(""),
    ...spoken.map((name) => element.getAttribute(name) ?? ""),
  ]);
  return texts.flatMap((text) => {
    // A message can hold another, so the innermost are removed first.
    const marked = /⟦[^⟦⟧]*⟧/;
    while (marked.test(text)) text = text.replace(marked, " ");
    return text.match(/[\p{L}\d]*\p{L}{2}[\p{L}\d]*/gu) ?? [];
  });
}

/** Runs in the page, and returns each marked text that is cut short or overflows its control. */
export function clippedTexts(): string[] {
  const topLayer =
    [...document.querySelectorAll("[role=dialog], [role=menu]")].at(-1) ?? document.body;
  const walker = document.createTreeWalker(topLayer, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    const parent = node.parentElement as Element;
    if (!node.data.includes("⟦") || !parent.checkVisibility({ visibilityProperty: true })) continue;
    if (parent.closest(".spoken-only, option, [inert]")) continue;
    if (getComputedStyle(parent).clipPath !== "none") continue;
    const range = new Range();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();

    // Overflow is no fault along an axis on which an ancestor scrolls.
    let checksWidth = true;
    let checksHeight = true;
    for (let box: Element | null = parent; box; box = box.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(box);
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const mustContain = box.matches("button, .row, [role=dialog]");
      checksHeight &&= !/auto|scroll/.test(overflowY);
      checksWidth &&=
        !box.matches("[role=tablist], [role=grid], [data-scrolls]") ||
        !/auto|scroll/.test(overflowX);
      // The space at which a line breaks may hang over its end.
      const slack = box.matches(".verbatim") ? 6 : 1;
      const isTooWide =
        checksWidth &&
        (mustContain || overflowX !== "visible") &&
        (text.left < left - 1 || text.right > right + slack);
      const isTooTall =
        checksHeight &&
        (mustContain || overflowY !== "visible") &&
        (text.top < top - 2 || text.bottom > bottom + 2);
      if (isTooWide || isTooTall) found.push(node.data.trim());
      if (isTooWide || isTooTall || position === "fixed") break;
    }
  }
  return found;
}
