// A pseudo-locale: English in brackets, and longer by 40%, as a translation may be.

const FILLER = "ẋẋẋẋẋẋ ".repeat(60);

/** Each message of a catalogue becomes a reference to the original, between the marks. */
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

/** Matches the English name, whatever marks are in it. */
export function inPseudo(name: string): RegExp {
  const signs = [...name.replaceAll(" ", "")].map((it) => it.replace(/[$()*+.?[\\\]^{|}]/, "\\$&"));
  return new RegExp(["^", ...signs, "$"].join("[⟦⟧ẋ ]*"));
}

/** Runs in the page. Every word that is shown or spoken outside the marks. */
export function unmarkedWords(): string[] {
  const spoken = ["aria-label", "aria-description", "title", "placeholder", "alt", "data-detail"];
  const texts = [
    ...document.body.querySelectorAll(
      "*:not(style, .xterm *, .cm-content *, pre, pre *, code, code *, kbd)",
    ),
  ].flatMap((it) => [
    [...it.childNodes].map((node) => (node instanceof Text ? node.data : " ")).join(""),
    ...spoken.map((name) => it.getAttribute(name) ?? ""),
  ]);
  return texts.flatMap((text) => {
    while (text !== (text = text.replace(/⟦[^⟦⟧]*⟧/g, " ")));
    return text.match(/[\p{L}\d]*\p{L}{2}[\p{L}\d]*/gu) ?? [];
  });
}

/** Runs in the page. Each marked text that is cut short, spills out of its control or off screen. */
export function clippedTexts(): string[] {
  const top = [...document.querySelectorAll("[role=dialog], [role=menu]")].at(-1) ?? document.body;
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const found = [];
  for (let node; (node = walker.nextNode() as Text | null);) {
    const parent = node.parentElement as Element;
    if (!node.data.includes("⟦") || !parent.checkVisibility({ visibilityProperty: true })) continue;
    if (parent.closest(".spoken-only, option, [inert]")) continue;
    if (getComputedStyle(parent).clipPath !== "none") continue;
    const range = new Range();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();

    // Along an axis on which something scrolls, the rest is in reach.
    let [across, down] = [true, true];
    for (let box: Element | null = parent; box; box = box.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(box);
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const holds = box.matches("button, .row, [role=dialog]");
      down &&= !/auto|scroll/.test(overflowY);
      across &&=
        !box.matches("[role=tablist], [role=grid], [data-scrolls]") ||
        !/auto|scroll/.test(overflowX);
      // The space at which a line breaks may hang over its end.
      const slack = box.matches(".verbatim") ? 6 : 1;
      const wide =
        across &&
        (holds || overflowX !== "visible") &&
        (text.left < left - 1 || text.right > right + slack);
      const tall =
        down &&
        (holds || overflowY !== "visible") &&
        (text.top < top - 2 || text.bottom > bottom + 2);
      if (wide || tall) found.push(node.data.trim());
      if (wide || tall || position === "fixed") break;
    }
  }
  return found;
}
