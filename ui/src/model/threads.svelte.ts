// The list of every thread, and the search in their messages.

import { call, type Hit, type ThreadId, type ThreadSummary } from "../ipc";
import { describe } from "../kit/words";
import { Latest } from "./latest";

class ThreadList {
  /** Newest first. Null until it is first shown. */
  all: ThreadSummary[] | null = $state.raw(null);
  query = $state("");
  /** Null without a query, and until its first answer. */
  hits: Hit[] | null = $state.raw(null);
  problem = $state("");
  /** The list shows this thread and gives it the focus. */
  wanted: ThreadId | null = $state(null);
  #next: number | null = null;
  readonly #listing = new Latest();
  readonly #finding = new Latest();

  refresh(): Promise<void> {
    return this.#listing.take(call("all_threads", {}), (all) => (this.all = all));
  }

  search(query: string): Promise<void> {
    [this.query, this.#next] = [query, null];
    return this.#find([], null);
  }

  async findMore(): Promise<void> {
    const next = this.#next;
    this.#next = null;
    if (next !== null) await this.#find(this.hits ?? [], next);
  }

  #find(before: Hit[], next: number | null): Promise<void> {
    const { query } = this;
    return this.#finding
      .take(call("find_messages", { query, next }), (found) => {
        this.hits = query.trim() ? [...before, ...found.hits] : null;
        [this.#next, this.problem] = [found.next, ""];
      })
      .catch((failure) => void ([this.hits, this.problem] = [[], describe(failure)]));
  }
}

export const threadList = new ThreadList();
