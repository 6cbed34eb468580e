// Keeps the focus off the page's body, where keys do nothing and a screen reader loses its place.
// When the element that has it is removed, hidden or disabled, it goes to the nearest region left.

import { on } from "svelte/events";

const MODAL = "[role=dialog], [role=menu]";
const REGION = `${MODAL}, [role=tabpanel], [role=tree], [role=grid], section, main, body`;
/** Where a region wants the focus, the best first. */
const HOMES = [
  "[data-focus-home], .xterm-helper-textarea",
  "[role=log]",
  "[role=tabpanel][tabindex]",
];
const CONTROL = "button, input, select, textarea, a[href], [tabindex]";
const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio]), [contenteditable=true]";

function isUsable(element: Element): boolean {
  return (
    element.getClientRects().length > 0 &&
    !element.closest("[inert]") &&
    !element.matches(":disabled")
  );
}

function focusFirst(candidates: HTMLElement[], withTextFields: boolean): boolean {
  for (const candidate of candidates) {
    if (candidate === document.body || !isUsable(candidate)) continue;
    if (!withTextFields && candidate.matches(TEXT_FIELD)) continue;
    candidate.focus({ preventScroll: true });
    if (document.activeElement === candidate) return true;
  }
  return false;
}

/** Gives the focus to the region's home, or else to itself or its first control. Says whether it did. */
export function focusWithin(region: HTMLElement, withTextFields = true): boolean {
  const all = (selector: string): HTMLElement[] => [
    ...region.querySelectorAll<HTMLElement>(selector),
  ];
  const controls = all(CONTROL).filter((control) => control.tabIndex >= 0);
  return focusFirst([...HOMES.flatMap(all), region, ...controls], withTextFields);
}

class FocusKeeper {
  /** The element that had the focus last, and then its ancestors at that time. */
  #line: HTMLElement[] = [document.body];
  /** Browsers fire no event for an element that goes. Only `#line` is observed, which costs little. */
  readonly #observer = new MutationObserver(() => this.#checkSoon());
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pressing = false;
  /** After a touch, the focus in a text field would bring up the on-screen keyboard. */
  #byTouch = false;

  start(): () => void {
    const early = { capture: true };
    const stops = [
      on(document, "focusin", () => this.#remember(), early),
      on(document, "focusout", () => this.#checkSoon(), early),
      on(document, "pointerdown", (event) => this.#press(event), early),
      on(document, "pointerup", () => this.#release(), early),
      on(document, "pointercancel", () => this.#release(), early),
      on(document, "keyup", () => this.#release(), early),
      on(document, "keydown", () => (this.#byTouch = false), early),
    ];
    this.#byTouch = matchMedia("(pointer: coarse)").matches;
    this.#remember();
    this.#checkSoon();
    return () => {
      for (const stop of stops) stop();
      this.#observer.disconnect();
      clearTimeout(this.#timer);
    };
  }

  #press({ pointerType }: PointerEvent): void {
    this.#pressing = true;
    this.#byTouch = pointerType === "touch";
  }

  #release(): void {
    this.#pressing = false;
    this.#checkSoon();
  }

  #remember(): void {
    this.#observer.disconnect();
    this.#line = [];
    const watched = { childList: true, attributeFilter: ["hidden", "inert", "disabled"] };
    for (let it = document.activeElement; it; it = it.parentElement) {
      if (it instanceof HTMLElement) this.#line.push(it);
      this.#observer.observe(it, watched);
    }
  }

  /** Whatever has a better place for the focus gets the rest of this task to put it there. */
  #checkSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check());
  }

  #check(): void {
    const focused = document.activeElement;
    if (this.#pressing || (focused && focused !== document.body && isUsable(focused))) return;
    // A dialog or a menu that is opening takes the focus itself.
    const modal = [...document.querySelectorAll<HTMLElement>(MODAL)].at(-1);
    if (modal && !this.#line.includes(modal)) return;

    // The element was only moved, or a click landed beside every control.
    const [last] = this.#line;
    if (last && isUsable(last) && getSelection()?.isCollapsed === false) return;
    if (last && focusFirst([last], !this.#byTouch)) return;

    const regions = this.#line.filter((element) => element.matches(REGION) && isUsable(element));
    for (const region of regions) if (focusWithin(region, !this.#byTouch)) return;
  }
}

/** It lasts until the result is called. */
export function keepFocus(): () => void {
  return new FocusKeeper().start();
}
