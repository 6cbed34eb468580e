// The list of every thread, and the search in their messages.

import { call, type SearchLimits, type ThreadHit, type ThreadId, type ThreadSummary } from "../ipc";
import { errorMessage } from "../kit/i18n";
import { LatestRequest } from "./latest-request";

const THREADS_PER_PAGE = 20;
const MESSAGES_PER_PAGE = 30;

class ThreadListState {
  /** Every thread, newest first, or null until the list is first shown. */
  all: ThreadSummary[] | null = $state.raw(null);
  query = $state("");
  /** The search's results. They are null without a query, and until its first reply. */
  hits: ThreadHit[] | null = $state.raw(null);
  errorText = $state("");
  /** A thread that the list is to scroll to and focus. */
  threadToReveal: ThreadId | null = $state(null);
  /** How many of the results the user has asked to see. */
  #limits: SearchLimits = { threads: 0, messages: {} };
  #hasMore = false;
  readonly #listRequest = new LatestRequest();
  readonly #searchRequest = new LatestRequest();

  /**
   * Reloads the list, and the results too, because their threads can be renamed, continued or
   * deleted.
   */
  async refresh(): Promise<void> {
    const listed = this.#listRequest.track(call("thread.list", {}), (all) => (this.all = all));
    await Promise.all([listed, this.query && this.#runSearch()]);
  }

  search(query: string): Promise<void> {
    this.query = query;
    this.#limits = { threads: 0, messages: {} };
    return this.#runSearch();
  }

  async loadMoreHits(): Promise<void> {
    if (!this.#hasMore) return;
    this.#limits.threads = (this.hits?.length ?? 0) + THREADS_PER_PAGE;
    await this.#runSearch();
  }

  loadMoreMessages({ thread, messages }: ThreadHit): Promise<void> {
    this.#limits.messages[thread.id] = messages.length + MESSAGES_PER_PAGE;
    return this.#runSearch();
  }

  #runSearch(): Promise<void> {
    const { query } = this;
    this.#hasMore = false;
    return this.#searchRequest
      .track(call("thread.search", { query, extent: this.#limits }), (found) => {
        this.hits = query.trim() ? found.hits : null;
        this.#hasMore = found.truncated;
        this.errorText = "";
      })
      .catch((error) => {
        this.hits = [];
        this.errorText = errorMessage(error);
      });
  }
}

export const threadList = new ThreadListState();
