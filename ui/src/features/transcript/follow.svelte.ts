// Keeps a scroller at its end while its content grows, until the reader scrolls away.

const SLACK_PX = 24;
/** So long after the content has changed, a move that the reader didn't begin is the list's own. */
const SETTLING_MS = 400;
const READERS_ACTS = ["wheel", "pointerdown", "touchmove", "keydown"];

export class Follow {
  following = $state(true);
  overflows = $state(false);
  #scroller: HTMLElement | undefined;
  /** A list that is still measuring its entries passes its end by itself. */
  #held = false;

  /** Stays away from the end until the reader does something. */
  hold(): void {
    [this.following, this.#held] = [false, true];
  }

  toEnd(): void {
    [this.following, this.#held] = [true, false];
    if (this.#scroller) this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  /** Attach this to the scroller's only child. */
  readonly attach = (content: HTMLElement): (() => void) => {
    const scroller = (this.#scroller = content.parentElement as HTMLElement);
    let before = { top: 0, height: 0 };
    let [resized, acted, dragging] = [-Infinity, -Infinity, false];

    const onscroll = (): void => {
      const { scrollTop: top, scrollHeight: height, clientHeight } = scroller;
      const fromEnd = height - top - clientHeight;
      // The position also goes up when content shrinks, and that is not the reader's doing.
      const now = performance.now();
      const byReader = dragging || now - acted < SETTLING_MS || now - resized > SETTLING_MS;
      if (top < before.top && height >= before.height && fromEnd > 1) {
        if (byReader) this.following = false;
        else if (this.following) this.toEnd();
      } else if (top > before.top && fromEnd < SLACK_PX && !this.#held) this.following = true;
      before = { top, height };
    };
    // Growth can come between the wheel and its scroll, and would undo the scroll.
    const onwheel = (event: WheelEvent): void => {
      if (event.deltaY < 0 && scroller.scrollTop > 0) this.following = false;
    };
    const sizes = new ResizeObserver(() => {
      resized = performance.now();
      this.overflows = scroller.scrollHeight > scroller.clientHeight;
      if (this.following || !(this.overflows || this.#held)) this.toEnd();
    });

    sizes.observe(content);
    sizes.observe(scroller);
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    scroller.addEventListener("scroll", onscroll, options);
    scroller.addEventListener("wheel", onwheel, options);
    const onact = ({ type, target }: Event): void => {
      this.#held = false;
      // A press on a button scrolls nothing. One on the scrollbar or on text may, until it ends.
      if (type !== "pointerdown") acted = performance.now();
      else dragging = !(target as Element).closest("button, label");
    };
    for (const act of READERS_ACTS) scroller.addEventListener(act, onact, options);
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => (dragging = false), options);
    return () => {
      sizes.disconnect();
      listening.abort();
    };
  };
}
