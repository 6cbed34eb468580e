// Brings a heading of a rendered file to the top of its pane.

const MARGIN_PX = 12;

/**
 * Images above the target load later and would push it away, so it is held in place until the
 * reader does something. The result lets go of it.
 */
export function jumpTo(scroller: HTMLElement, target: HTMLElement): () => void {
  for (
    let fold = target.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  )
    fold.open = true;
  // The keyboard and a screen reader go on from there.
  target.tabIndex = -1;
  target.focus({ preventScroll: true });

  const sizes = new ResizeObserver(() => {
    const distance = target.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    if (target.isConnected) scroller.scrollTop += distance - MARGIN_PX;
  });
  for (const content of scroller.children) sizes.observe(content);

  const listening = new AbortController();
  function release(): void {
    sizes.disconnect();
    listening.abort();
  }
  for (const act of ["wheel", "pointerdown", "keydown"])
    scroller.addEventListener(act, release, { passive: true, signal: listening.signal });
  return release;
}
