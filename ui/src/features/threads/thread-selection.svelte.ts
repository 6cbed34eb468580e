// The selection of several threads in the list. A sub-agent goes with its parent, and is never
// selected.

import { SvelteSet } from "svelte/reactivity";
import type { ThreadId, ThreadSummary } from "../../ipc";

export class ThreadSelection {
  /**
   * Whether selection mode is on, in which each row shows a checkbox, and a click selects and opens
   * nothing.
   */
  active = $state(false);
  /** The selected threads that are visible, so that nothing out of sight is acted on. */
  readonly selected: ThreadSummary[] = $derived.by(() =>
    this.#visible().filter((thread) => this.has(thread)),
  );

  readonly #visible: () => ThreadSummary[];
  readonly #ids = new SvelteSet<ThreadId>();
  /** The thread at which a range selection begins. */
  #anchor: ThreadId | null = null;

  /** `visible` returns the threads that can be selected, in the list's order. */
  constructor(visible: () => ThreadSummary[]) {
    this.#visible = visible;
  }

  has(thread: ThreadSummary): boolean {
    return this.#ids.has(thread.id);
  }

  /**
   * Returns the threads that an action on `thread` applies to: the selection, if it is part of
   * that.
   */
  targetsOf(thread: ThreadSummary): ThreadSummary[] {
    return this.has(thread) ? this.selected : [thread];
  }

  toggle(thread: ThreadSummary): void {
    if (thread.parent) return;
    const others = this.selected.filter((other) => other.id !== thread.id);
    this.#select(this.has(thread) ? others : [...others, thread]);
    this.#anchor = thread.id;
  }

  /** Selects the range up to `thread`, from the last one toggled or else from `from`. */
  extend(from: ThreadId, thread: ThreadSummary): void {
    const visible = this.#visible();
    const end = visible.findIndex((other) => other.id === thread.id);
    if (end < 0) return;
    this.#anchor =
      [this.#anchor, from].find((id) => visible.some((other) => other.id === id)) ?? thread.id;
    const start = visible.findIndex((other) => other.id === this.#anchor);
    this.#select(visible.slice(Math.min(start, end), Math.max(start, end) + 1));
  }

  selectAll(): void {
    this.#select(this.#visible());
  }

  end(): void {
    this.#select([]);
    this.active = false;
    this.#anchor = null;
  }

  #select(threads: ThreadSummary[]): void {
    this.#ids.clear();
    for (const { id } of threads) this.#ids.add(id);
    this.active = true;
  }
}
