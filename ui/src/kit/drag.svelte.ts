// Dragging, on pointer events: on Windows, Tauri's own file drop rules out HTML drag and drop.

import type { Attachment } from "svelte/attachments";
import type { Located } from "../ipc";

export interface Dragged {
  entries: Located[];
  /** Absolute paths, from another program. */
  outside: string[];
  /** The key of a tab, in place of any file. */
  tab?: string;
}

type Accept = (dragged: Dragged) => unknown;

const START_PX = 6;
const EDGE_PX = 28;
const targets = new WeakMap<Element, { accept: Accept; tabs: boolean }>();

/** While something is over the element, it has the attribute `data-drop-target`. */
export function dropTarget(accept: Accept, tabs = false): Attachment {
  return (element) => void targets.set(element, { accept, tabs });
}

class Drag {
  /** What follows the pointer. */
  ghost: { x: number; y: number; label: string } | null = $state.raw(null);
  /** The tab that is being dragged. */
  tab: string | undefined = $state();
  #over: Element | null = null;

  /** Call on pointerdown. A finger scrolls instead; by touch, Move is in the menu. */
  watch(down: PointerEvent, take: () => { entries: Located[]; label: string; tab?: string }): void {
    if (down.button !== 0 || down.pointerType === "touch") return;
    const ended = new AbortController();
    const options = { signal: ended.signal, capture: true };
    let carried: ReturnType<typeof take> | undefined;
    const scrolling = setInterval(() => this.#scrollAtEdge(), 30);
    const drop = (wanted: boolean): void => {
      const accept = wanted && this.#over && targets.get(this.#over)?.accept;
      clearInterval(scrolling);
      [this.ghost, this.tab] = [null, undefined];
      this.#hover(null);
      if (accept && carried) accept({ entries: carried.entries, tab: carried.tab, outside: [] });
    };
    let cancelled = false;

    addEventListener(
      "pointermove",
      ({ clientX: x, clientY: y }) => {
        if (cancelled || (!carried && Math.hypot(x - down.clientX, y - down.clientY) < START_PX))
          return;
        this.ghost = { x, y, label: (carried ??= take()).label };
        this.tab = carried.tab;
        this.#hover([x, y]);
      },
      options,
    );
    addEventListener(
      "keydown",
      (event) => {
        if (event.key !== "Escape" || !carried) return;
        event.stopPropagation();
        cancelled = true;
        drop(false);
      },
      options,
    );
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(
        type,
        () => {
          ended.abort();
          drop(type === "pointerup");
          if (carried) swallowClick();
        },
        options,
      );
    }
  }

  fromOutside(at: [number, number] | null, dropped: string[]): void {
    this.#hover(at);
    if (dropped.length === 0) return;
    const accept = this.#over && targets.get(this.#over)?.accept;
    this.#hover(null);
    accept?.({ entries: [], outside: dropped });
  }

  #hover(at: [number, number] | null): void {
    let element = at && document.elementFromPoint(...at);
    while (element && targets.get(element)?.tabs !== (this.tab !== undefined))
      element = element.parentElement;
    this.#over?.removeAttribute("data-drop-target");
    (this.#over = element)?.setAttribute("data-drop-target", "");
  }

  #scrollAtEdge(): void {
    const list = this.#over?.closest("[role=tree], [data-scrolls]");
    if (!list || !this.ghost) return;
    const [{ top, bottom, left, right }, { x, y }] = [list.getBoundingClientRect(), this.ghost];
    const past = (at: number, start: number, end: number): number =>
      Math.min(0, at - start - EDGE_PX) + Math.max(0, at - end + EDGE_PX);
    if (this.tab === undefined) list.scrollTop += past(y, top, bottom);
    else list.scrollLeft += past(x, left, right);
    this.#hover([x, y]);
  }
}

/** Letting go where the drag began would otherwise also click there. */
function swallowClick(): void {
  const swallow = (event: Event): void => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}

export const drag = new Drag();
