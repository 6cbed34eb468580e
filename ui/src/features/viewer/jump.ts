// Brings a heading of a rendered file to the top of its pane.

const MARGIN_PX = 12;

/**
 * Scrolls to `target`. Images above it load later and would push it away, so it is held in place
 * until the reader does something, or the returned function is called.
 */
export function jumpTo(scroller: HTMLElement, target: HTMLElement): () => void {
  let details = target.closest("details");
  while (details) {
    details.open = true;
    details = details.parentElement?.closest("details") ?? null;
  }
  // The target takes the focus, so that the keyboard and a screen reader go on from it.
  target.tabIndex = -1;
  target.focus({ preventScroll: true });

  const resizeObserver = new ResizeObserver(() => {
    const distance = target.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    if (target.isConnected) scroller.scrollTop += distance - MARGIN_PX;
  });
  for (const content of scroller.children) resizeObserver.observe(content);

  const listeners = new AbortController();
  function release(): void {
    resizeObserver.disconnect();
    listeners.abort();
  }
  for (const type of ["wheel", "pointerdown", "keydown"])
    scroller.addEventListener(type, release, { passive: true, signal: listeners.signal });
  return release;
}
