// Marks what a search found in a message, and brings it into view.

/** A message is drawn, and a long one parsed, over several frames. */
const MOST_FRAMES = 60;

/** `reveal` is given how far into the message to scroll. The result takes the mark away. */
export function markWords(
  log: HTMLElement,
  position: number,
  words: string,
  reveal: (offset: number) => void,
): () => void {
  let [frames, request] = [0, 0];
  const look = (): void => {
    const message = log.querySelector(`[data-position="${position}"]`);
    const range = message && rangeOf(message, words);
    if (!message || !range) {
      if (frames++ < MOST_FRAMES) request = requestAnimationFrame(look);
      return;
    }
    CSS.highlights.set("found", new Highlight(range));
    reveal(
      range.getBoundingClientRect().top -
        message.getBoundingClientRect().top -
        log.clientHeight / 3,
    );
  };
  if (words) request = requestAnimationFrame(look);
  return () => {
    cancelAnimationFrame(request);
    CSS.highlights.delete("found");
  };
}

function rangeOf(message: Element, words: string): Range | null {
  const texts = document.createTreeWalker(message, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const at = node.textContent?.indexOf(words) ?? -1;
    if (at < 0) continue;
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + words.length);
    return range;
  }
  return null;
}
