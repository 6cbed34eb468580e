// Keeps the focus off the page's body, where keys do nothing and a screen reader loses its place.
// When the focused element is removed, hidden or disabled, the nearest remaining region gets the
// focus.

import { on } from "svelte/events";

const MODAL = "[role=dialog], [role=menu]";
const REGION = `${MODAL}, [role=tabpanel], [role=tree], [role=grid], section, main, body`;
/** Selectors for the element of a region that should get the focus, best first. */
const PREFERRED_TARGETS = [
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

/**
 * Focuses the region's preferred element, or else the region or its first control. Returns whether
 * it did.
 */
export function focusWithin(region: HTMLElement, withTextFields = true): boolean {
  const all = (selector: string): HTMLElement[] => [
    ...region.querySelectorAll<HTMLElement>(selector),
  ];
  const controls = all(CONTROL).filter((control) => control.tabIndex >= 0);
  return focusFirst([...PREFERRED_TARGETS.flatMap(all), region, ...controls], withTextFields);
}

class FocusKeeper {
  /** The element that last had the focus, followed by its ancestors at that time. */
  #focusPath: HTMLElement[] = [document.body];
  /**
   * Observes the elements of `#focusPath`, because browsers fire no event when a focused element is
   * removed.
   */
  readonly #observer = new MutationObserver(() => this.#checkSoon());
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pressing = false;
  /**
   * Whether the last input was a touch. Focusing a text field would then open the on-screen
   * keyboard.
   */
  #byTouch = false;

  start(): () => void {
    const capture = { capture: true };
    const unsubscribers = [
      on(document, "focusin", () => this.#remember(), capture),
      on(document, "focusout", () => this.#checkSoon(), capture),
      on(document, "pointerdown", (event) => this.#press(event), capture),
      on(document, "pointerup", () => this.#release(), capture),
      on(document, "pointercancel", () => this.#release(), capture),
      on(document, "keyup", () => this.#release(), capture),
      on(document, "keydown", () => (this.#byTouch = false), capture),
    ];
    this.#byTouch = matchMedia("(pointer: coarse)").matches;
    this.#remember();
    this.#checkSoon();
    return () => {
      for (const unsubscribe of unsubscribers) unsubscribe();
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
    this.#focusPath = [];
    const options = { childList: true, attributeFilter: ["hidden", "inert", "disabled"] };
    for (let element = document.activeElement; element; element = element.parentElement) {
      if (element instanceof HTMLElement) this.#focusPath.push(element);
      this.#observer.observe(element, options);
    }
  }

  /** Checks in the next task, so that code which knows a better place for the focus acts first. */
  #checkSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check());
  }

  #check(): void {
    const focused = document.activeElement;
    if (this.#pressing || (focused && focused !== document.body && isUsable(focused))) return;
    // A dialog or a menu that is opening takes the focus itself.
    const modal = [...document.querySelectorAll<HTMLElement>(MODAL)].at(-1);
    if (modal && !this.#focusPath.includes(modal)) return;

    // The element was only moved, or a click landed beside every control.
    const [last] = this.#focusPath;
    if (last && isUsable(last) && getSelection()?.isCollapsed === false) return;
    if (last && focusFirst([last], !this.#byTouch)) return;

    const regions = this.#focusPath.filter(
      (element) => element.matches(REGION) && isUsable(element),
    );
    for (const region of regions) if (focusWithin(region, !this.#byTouch)) return;
  }
}

/** Keeps the focus off the body until the returned function is called. */
export function keepFocus(): () => void {
  return new FocusKeeper().start();
}
