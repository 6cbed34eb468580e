// Choosing several threads in the list. A sub-agent goes with its thread, so it is never chosen.

import { SvelteSet } from "svelte/reactivity";
import type { ThreadId, ThreadSummary } from "../../ipc";

export class Selection {
  /** While it is on, each row shows a box, and a click or a tap chooses and opens nothing. */
  active = $state(false);
  /** The chosen threads that show, so that nothing out of sight is acted on. */
  readonly chosen: ThreadSummary[] = $derived.by(() => this.#shown().filter((it) => this.has(it)));

  readonly #shown: () => ThreadSummary[];
  readonly #ids = new SvelteSet<ThreadId>();
  /** Where a range begins. */
  #anchor: ThreadId | null = null;

  /** `shown` gives the threads that can be chosen, in the list's order. */
  constructor(shown: () => ThreadSummary[]) {
    this.#shown = shown;
  }

  has(thread: ThreadSummary): boolean {
    return this.#ids.has(thread.id);
  }

  /** What an action on `thread` is about: the selection, if the thread is part of it. */
  subjects(thread: ThreadSummary): ThreadSummary[] {
    return this.has(thread) ? this.chosen : [thread];
  }

  toggle(thread: ThreadSummary): void {
    if (thread.parent) return;
    const others = this.chosen.filter((it) => it.id !== thread.id);
    this.#choose(this.has(thread) ? others : [...others, thread]);
    this.#anchor = thread.id;
  }

  /** Chooses the range up to `thread`. It begins at the last one toggled, or else at `from`. */
  extend(from: ThreadId, thread: ThreadSummary): void {
    const shown = this.#shown();
    const end = shown.findIndex((it) => it.id === thread.id);
    if (end < 0) return;
    this.#anchor = [this.#anchor, from].find((id) => shown.some((it) => it.id === id)) ?? thread.id;
    const start = shown.findIndex((it) => it.id === this.#anchor);
    this.#choose(shown.slice(Math.min(start, end), Math.max(start, end) + 1));
  }

  chooseAll(): void {
    this.#choose(this.#shown());
  }

  end(): void {
    this.#choose([]);
    this.active = false;
    this.#anchor = null;
  }

  #choose(threads: ThreadSummary[]): void {
    this.#ids.clear();
    for (const { id } of threads) this.#ids.add(id);
    this.active = true;
  }
}
