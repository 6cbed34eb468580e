// Keeps a scroller at its end while its content grows, until the reader scrolls away.

const SLACK_PX = 24;
/**
 * For this many frames after the content changes, a scroll that the reader didn't begin is the
 * list's own.
 */
const SETTLING_FRAMES = 4;
/** How long a key, the wheel or a finger may go on scrolling after its event. */
const GLIDE_MS = 1000;
/** Matches a control that expands or collapses content in place. */
const DISCLOSURE = "[aria-expanded]:not([aria-haspopup]), summary";
const SCROLLING_KEY = /^(Arrow.*|Page.*|Home|End|Tab)$/;

export class ScrollFollower {
  following = $state(true);
  overflows = $state(false);
  #scroller: HTMLElement | undefined;
  /**
   * Whether following is suspended, since a list that is still measuring its rows passes its end by
   * itself.
   */
  #suspended = false;
  /** When the reader last did something that scrolls. */
  #lastInputAt = -Infinity;

  /** Stops following until the reader does something. */
  suspend(): void {
    this.following = false;
    this.#suspended = true;
  }

  toEnd(): void {
    this.following = true;
    this.#suspended = false;
    this.#lastInputAt = -Infinity;
    this.#stayAtEnd();
  }

  /**
   * Scrolls to the end within this frame. Without the event, the list would first draw other rows.
   */
  syncToEnd(): void {
    if (!this.following) return;
    this.#stayAtEnd();
    this.#scroller?.dispatchEvent(new Event("scroll"));
  }

  #stayAtEnd(): void {
    if (this.#scroller) this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  /** Attach this to the scroller's only child. */
  readonly attach = (content: HTMLElement): (() => void) => {
    const scroller = content.parentElement as HTMLElement;
    this.#scroller = scroller;
    let previous = { top: 0, height: 0 };
    let settlingFrames = 0;
    let dragging = false;
    let measuredHeight = 0;
    /**
     * What the reader expanded while following. Collapsing it without having scrolled resumes
     * following.
     */
    let expandedByReader: { control: Element; top: number } | undefined;

    const onscroll = (): void => {
      const { scrollTop: top, scrollHeight: height, clientHeight } = scroller;
      const fromEnd = height - top - clientHeight;
      // The position also goes up when content shrinks, and that is not the reader's doing.
      if (top < previous.top && height >= previous.height && fromEnd > 1) {
        // A scroll event can arrive before the observer reports the resize that caused it.
        const atRest = settlingFrames === 0 && height === measuredHeight;
        if (dragging || atRest || performance.now() - this.#lastInputAt < GLIDE_MS)
          this.following = false;
        else if (this.following) this.#stayAtEnd();
      } else if (top > previous.top && fromEnd < SLACK_PX && !this.#suspended)
        this.following = true;
      previous = { top, height };
    };
    // The content can grow between a wheel event and its scroll, and following would undo that
    // scroll.
    const onwheel = (event: WheelEvent): void => {
      if (event.deltaY < 0 && scroller.scrollTop > 0) this.following = false;
    };
    const oninput = (event: Event): void => {
      this.#suspended = false;
      const onControl =
        (event.target as Element).closest("button, label, input, textarea") !== null;
      // A press on the scrollbar or on text may scroll, until it ends.
      if (event.type === "pointerdown") dragging = !onControl;
      else if (!(event instanceof KeyboardEvent) || !onControl || SCROLLING_KEY.test(event.key))
        this.#lastInputAt = performance.now();
    };
    // Staying at the end would push the row that the reader has just opened off the screen.
    const onclick = (event: Event): void => {
      const control = (event.target as Element).closest(DISCLOSURE);
      if (!control) return;
      if (control.matches("[aria-expanded=true], [open] > summary")) {
        if (expandedByReader?.control === control && expandedByReader.top === scroller.scrollTop)
          this.toEnd();
      } else if (this.following) {
        expandedByReader = { control, top: scroller.scrollTop };
        this.following = false;
      }
      followIfAtEnd(SETTLING_FRAMES);
    };
    const followIfAtEnd = (frames: number): void => {
      if (frames > 0) requestAnimationFrame(() => followIfAtEnd(frames - 1));
      else if (scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight <= 1)
        this.toEnd();
    };
    const settle = (): void => {
      settlingFrames--;
      if (settlingFrames > 0) requestAnimationFrame(settle);
    };
    const resizeObserver = new ResizeObserver(() => {
      if (settlingFrames === 0) requestAnimationFrame(settle);
      settlingFrames = SETTLING_FRAMES;
      measuredHeight = scroller.scrollHeight;
      this.overflows = scroller.scrollHeight > scroller.clientHeight;
      if (this.following) this.#stayAtEnd();
      else if (!(this.overflows || this.#suspended)) this.toEnd();
    });

    resizeObserver.observe(content);
    resizeObserver.observe(scroller);
    const listeners = new AbortController();
    const options = { passive: true, signal: listeners.signal };
    scroller.addEventListener("scroll", onscroll, options);
    scroller.addEventListener("wheel", onwheel, options);
    scroller.addEventListener("click", onclick, { ...options, capture: true });
    for (const type of ["wheel", "pointerdown", "touchmove", "keydown"])
      scroller.addEventListener(type, oninput, options);
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => (dragging = false), options);
    return () => {
      resizeObserver.disconnect();
      listeners.abort();
    };
  };
}
