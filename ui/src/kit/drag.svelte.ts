// Drag and drop, built on pointer events. On Windows, Tauri's own file drop rules out HTML's.

import type { Attachment } from "svelte/attachments";

/** A file or folder that is dragged within the window. */
export interface DraggedEntry {
  path: string;
  kind: "file" | "folder";
}

export interface Dragged {
  entries: DraggedEntry[];
  /** The absolute paths of files that were dragged in from another program. */
  externalPaths: string[];
  /** The key of the dragged tab, if a tab is dragged and not files. */
  tab?: string;
}

type DropHandler = (dragged: Dragged) => unknown;

const START_PX = 6;
const EDGE_PX = 28;
const targets = new WeakMap<Element, { ondrop: DropHandler; tabs: boolean }>();

/**
 * Makes an element a drop target, for files or else for `tabs`. While something is over the
 * element, it has the attribute `data-drop-target`.
 */
export function dropTarget(ondrop: DropHandler, tabs = false): Attachment {
  return (element) => {
    targets.set(element, { ondrop, tabs });
  };
}

class Drag {
  /** The label that follows the pointer, and its position. */
  ghost: { x: number; y: number; label: string } | null = $state.raw(null);
  /** The key of the tab that is being dragged. */
  tab: string | undefined = $state();
  #target: Element | null = null;

  /**
   * Starts a drag once the pressed pointer moves. Call this on `pointerdown`. A finger scrolls
   * instead.
   */
  begin(
    down: PointerEvent,
    getPayload: () => { entries: DraggedEntry[]; label: string; tab?: string },
  ): void {
    if (down.button !== 0 || down.pointerType === "touch") return;
    const listeners = new AbortController();
    const options = { signal: listeners.signal, capture: true };
    let payload: ReturnType<typeof getPayload> | undefined;
    const scrollTimer = setInterval(() => this.#scrollAtEdge(), 30);
    const finish = (shouldDrop: boolean): void => {
      const ondrop = shouldDrop && this.#target && targets.get(this.#target)?.ondrop;
      clearInterval(scrollTimer);
      this.ghost = null;
      this.tab = undefined;
      this.#hover(null);
      if (ondrop && payload)
        ondrop({ entries: payload.entries, tab: payload.tab, externalPaths: [] });
    };
    let cancelled = false;

    addEventListener(
      "pointermove",
      ({ clientX: x, clientY: y }) => {
        if (cancelled) return;
        if (!payload && Math.hypot(x - down.clientX, y - down.clientY) < START_PX) return;
        payload ??= getPayload();
        this.ghost = { x, y, label: payload.label };
        this.tab = payload.tab;
        this.#hover([x, y]);
      },
      options,
    );
    addEventListener(
      "keydown",
      (event) => {
        if (event.key !== "Escape" || !payload) return;
        event.stopPropagation();
        cancelled = true;
        finish(false);
      },
      options,
    );
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(
        type,
        () => {
          listeners.abort();
          finish(type === "pointerup");
          if (payload) swallowClick();
        },
        options,
      );
    }
  }

  /** Follows a drag from another program. `dropped` is empty until the user lets go. */
  handleExternal(point: [number, number] | null, dropped: string[]): void {
    this.#hover(point);
    if (dropped.length === 0) return;
    const ondrop = this.#target && targets.get(this.#target)?.ondrop;
    this.#hover(null);
    ondrop?.({ entries: [], externalPaths: dropped });
  }

  #hover(point: [number, number] | null): void {
    let element = point && document.elementFromPoint(...point);
    while (element && targets.get(element)?.tabs !== (this.tab !== undefined))
      element = element.parentElement;
    this.#target?.removeAttribute("data-drop-target");
    this.#target = element;
    element?.setAttribute("data-drop-target", "");
  }

  #scrollAtEdge(): void {
    const list = this.#target?.closest("[role=tree], [data-scrolls]");
    if (!list || !this.ghost) return;
    const { top, bottom, left, right } = list.getBoundingClientRect();
    const { x, y } = this.ghost;
    const overshoot = (position: number, start: number, end: number): number =>
      Math.min(0, position - start - EDGE_PX) + Math.max(0, position - end + EDGE_PX);
    if (this.tab === undefined) list.scrollTop += overshoot(y, top, bottom);
    else list.scrollLeft += overshoot(x, left, right);
    this.#hover([x, y]);
  }
}

/** Suppresses the click that the browser fires when a drag ends where it began. */
function swallowClick(): void {
  const swallow = (event: Event): void => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}

export const drag = new Drag();
