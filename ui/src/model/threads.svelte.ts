// The list of every thread, and the search in their messages.

import { call, type Extent, type Hit, type ThreadId, type ThreadSummary } from "../ipc";
import { describe } from "../kit/words";
import { Latest } from "./latest";

const MORE_THREADS = 20;
const MORE_MESSAGES = 30;

class ThreadList {
  /** Newest first. Null until it is first shown. */
  all: ThreadSummary[] | null = $state.raw(null);
  query = $state("");
  /** Null without a query, and until its first answer. */
  hits: Hit[] | null = $state.raw(null);
  problem = $state("");
  /** The list shows this thread and gives it the focus. */
  wanted: ThreadId | null = $state(null);
  /** How much of the findings the user has asked to see. */
  #extent: Extent = { threads: 0, messages: {} };
  #hasMore = false;
  readonly #listing = new Latest();
  readonly #finding = new Latest();

  /** The hits follow too, because their threads can be renamed, continued or deleted. */
  async refresh(): Promise<void> {
    const listed = this.#listing.take(call("thread.list", {}), (all) => (this.all = all));
    await Promise.all([listed, this.query && this.#find()]);
  }

  search(query: string): Promise<void> {
    this.query = query;
    this.#extent = { threads: 0, messages: {} };
    return this.#find();
  }

  async findMore(): Promise<void> {
    if (!this.#hasMore) return;
    this.#extent.threads = (this.hits?.length ?? 0) + MORE_THREADS;
    await this.#find();
  }

  findMoreIn({ thread, messages }: Hit): Promise<void> {
    this.#extent.messages[thread.id] = messages.length + MORE_MESSAGES;
    return this.#find();
  }

  #find(): Promise<void> {
    const { query } = this;
    this.#hasMore = false;
    return this.#finding
      .take(call("thread.search", { query, extent: this.#extent }), (found) => {
        this.hits = query.trim() ? found.hits : null;
        this.#hasMore = found.truncated;
        this.problem = "";
      })
      .catch((failure) => {
        this.hits = [];
        this.problem = describe(failure);
      });
  }
}

export const threadList = new ThreadList();
