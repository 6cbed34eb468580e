// Keeps a scroller at its end while its content grows, until the reader scrolls away.

const SLACK_PX = 24;
/** For so long after the content has changed, a move that the reader didn't begin is the list's own. */
const SETTLING_FRAMES = 4;
/** For so long a key, the wheel or a finger may go on scrolling. */
const GLIDE_MS = 1000;
/** A control that shows or hides more of the content, in place. */
const DISCLOSURE = "[aria-expanded]:not([aria-haspopup]), summary";
const SCROLLING_KEY = /^(Arrow.*|Page.*|Home|End|Tab)$/;

export class Follow {
  following = $state(true);
  overflows = $state(false);
  #scroller: HTMLElement | undefined;
  /** A list that is still measuring its entries passes its end by itself. */
  #held = false;
  /** When the reader last did something that scrolls. */
  #acted = -Infinity;

  /** Stays away from the end until the reader does something. */
  hold(): void {
    [this.following, this.#held] = [false, true];
  }

  toEnd(): void {
    [this.following, this.#held, this.#acted] = [true, false, -Infinity];
    this.#stayAtEnd();
  }

  /** Within this frame. The list would hear of the move only in the next, and draw other rows first. */
  catchUp(): void {
    if (!this.following) return;
    this.#stayAtEnd();
    this.#scroller?.dispatchEvent(new Event("scroll"));
  }

  #stayAtEnd(): void {
    if (this.#scroller) this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  /** Attach this to the scroller's only child. */
  readonly attach = (content: HTMLElement): (() => void) => {
    const scroller = (this.#scroller = content.parentElement as HTMLElement);
    let before = { top: 0, height: 0 };
    let [settling, dragging, measured] = [0, false, 0];
    /** What the reader opened while following. Closing it, with no scrolling between, follows again. */
    let glance: { control: Element; top: number } | undefined;

    const onscroll = (): void => {
      const { scrollTop: top, scrollHeight: height, clientHeight } = scroller;
      const fromEnd = height - top - clientHeight;
      // The position also goes up when content shrinks, and that is not the reader's doing.
      if (top < before.top && height >= before.height && fromEnd > 1) {
        // A scroll event can come ahead of the observer's news of the change that caused it.
        const atRest = settling === 0 && height === measured;
        if (dragging || atRest || performance.now() - this.#acted < GLIDE_MS)
          this.following = false;
        else if (this.following) this.#stayAtEnd();
      } else if (top > before.top && fromEnd < SLACK_PX && !this.#held) this.following = true;
      before = { top, height };
    };
    // Growth can come between the wheel and its scroll, and would undo the scroll.
    const onwheel = (event: WheelEvent): void => {
      if (event.deltaY < 0 && scroller.scrollTop > 0) this.following = false;
    };
    const onact = (event: Event): void => {
      this.#held = false;
      const onControl =
        (event.target as Element).closest("button, label, input, textarea") !== null;
      // A press on the scrollbar or on text may scroll, until it ends.
      if (event.type === "pointerdown") dragging = !onControl;
      else if (!(event instanceof KeyboardEvent) || !onControl || SCROLLING_KEY.test(event.key))
        this.#acted = performance.now();
    };
    // Staying at the end would push the row that the reader has just opened off the screen.
    const onclick = (event: Event): void => {
      const control = (event.target as Element).closest(DISCLOSURE);
      if (!control) return;
      if (control.matches("[aria-expanded=true], [open] > summary")) {
        if (glance?.control === control && glance.top === scroller.scrollTop) this.toEnd();
      } else if (this.following) {
        glance = { control, top: scroller.scrollTop };
        this.following = false;
      }
      followIfAtEnd(SETTLING_FRAMES);
    };
    const followIfAtEnd = (frames: number): void => {
      if (frames > 0) requestAnimationFrame(() => followIfAtEnd(frames - 1));
      else if (scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight <= 1)
        this.toEnd();
    };
    const settle = (): void => void (--settling > 0 && requestAnimationFrame(settle));
    const sizes = new ResizeObserver(() => {
      if (settling === 0) requestAnimationFrame(settle);
      [settling, measured] = [SETTLING_FRAMES, scroller.scrollHeight];
      this.overflows = scroller.scrollHeight > scroller.clientHeight;
      if (this.following) this.#stayAtEnd();
      else if (!(this.overflows || this.#held)) this.toEnd();
    });

    sizes.observe(content);
    sizes.observe(scroller);
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    scroller.addEventListener("scroll", onscroll, options);
    scroller.addEventListener("wheel", onwheel, options);
    scroller.addEventListener("click", onclick, { ...options, capture: true });
    for (const act of ["wheel", "pointerdown", "touchmove", "keydown"])
      scroller.addEventListener(act, onact, options);
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => (dragging = false), options);
    return () => {
      sizes.disconnect();
      listening.abort();
    };
  };
}
