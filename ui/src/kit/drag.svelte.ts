// Dragging, on pointer events: on Windows, Tauri's own file drop rules out HTML drag and drop.

import type { Attachment } from "svelte/attachments";
import type { Located } from "../ipc";

export interface Dragged {
  entries: Located[];
  /** Absolute paths, from another program. */
  outside: string[];
}

type Accept = (dragged: Dragged) => unknown;

const START_PX = 6;
const EDGE_PX = 28;
const targets = new WeakMap<Element, Accept>();

/** While something is over the element, it has the attribute `data-drop-target`. */
export function dropTarget(accept: Accept): Attachment {
  return (element) => void targets.set(element, accept);
}

class Drag {
  /** What follows the pointer. */
  ghost: { x: number; y: number; label: string } | null = $state.raw(null);
  #over: Element | null = null;

  /** Call on pointerdown. A finger scrolls instead; by touch, Move is in the menu. */
  watch(down: PointerEvent, take: () => { entries: Located[]; label: string }): void {
    if (down.button !== 0 || down.pointerType === "touch") return;
    const ended = new AbortController();
    const options = { signal: ended.signal, capture: true };
    let carried: ReturnType<typeof take> | undefined;
    const scrolling = setInterval(() => this.#scrollAtEdge(), 30);
    const drop = (wanted: boolean): void => {
      const accept = wanted && this.#over && targets.get(this.#over);
      clearInterval(scrolling);
      this.ghost = null;
      this.#hover(null);
      if (accept && carried) accept({ entries: carried.entries, outside: [] });
    };
    let cancelled = false;

    addEventListener(
      "pointermove",
      ({ clientX: x, clientY: y }) => {
        if (cancelled || (!carried && Math.hypot(x - down.clientX, y - down.clientY) < START_PX))
          return;
        this.ghost = { x, y, label: (carried ??= take()).label };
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
    const accept = this.#over && targets.get(this.#over);
    this.#hover(null);
    accept?.({ entries: [], outside: dropped });
  }

  #hover(at: [number, number] | null): void {
    let element = at && document.elementFromPoint(...at);
    while (element && !targets.has(element)) element = element.parentElement;
    this.#over?.removeAttribute("data-drop-target");
    (this.#over = element)?.setAttribute("data-drop-target", "");
  }

  #scrollAtEdge(): void {
    const list = this.#over?.closest("[role=tree]");
    if (!list || !this.ghost) return;
    const [{ top, bottom }, { x, y }] = [list.getBoundingClientRect(), this.ghost];
    list.scrollTop += Math.min(0, y - top - EDGE_PX) + Math.max(0, y - bottom + EDGE_PX);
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
