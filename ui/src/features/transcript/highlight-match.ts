// Highlights the text that a search found in a message, and scrolls it into view.

/**
 * For how many frames the text is looked for. A message is drawn, and a long one parsed, over
 * several.
 */
const MAX_FRAMES = 60;

/**
 * `reveal` receives how far into the message to scroll. The returned function removes the
 * highlight.
 */
export function highlightMatch(
  log: HTMLElement,
  position: number,
  text: string,
  reveal: (offset: number) => void,
): () => void {
  let frames = 0;
  let request = 0;
  const tryHighlight = (): void => {
    const message = log.querySelector(`[data-position="${position}"]`);
    const range = message && rangeOf(message, text);
    if (!message || !range) {
      if (frames < MAX_FRAMES) request = requestAnimationFrame(tryHighlight);
      frames++;
      return;
    }
    CSS.highlights.set("found", new Highlight(range));
    reveal(
      range.getBoundingClientRect().top -
        message.getBoundingClientRect().top -
        log.clientHeight / 3,
    );
  };
  if (text) request = requestAnimationFrame(tryHighlight);
  return () => {
    cancelAnimationFrame(request);
    CSS.highlights.delete("found");
  };
}

function rangeOf(message: Element, text: string): Range | null {
  const texts = document.createTreeWalker(message, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const index = node.textContent?.indexOf(text) ?? -1;
    if (index < 0) continue;
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + text.length);
    return range;
  }
  return null;
}
