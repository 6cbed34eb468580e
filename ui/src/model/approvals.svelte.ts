// The cards that wait for the user, across all chats.

import { call, type StoredCard, type WaitingRequest } from "../ipc";
import { LatestRequest } from "./latest-request";

class Approvals {
  /** The waiting cards, oldest first. */
  waiting: StoredCard[] = $state.raw([]);
  /** The waiting network cards, oldest first. No transcript has them. */
  requests: WaitingRequest[] = $state.raw([]);
  readonly count: number = $derived(this.waiting.length + this.requests.length);
  /** A counter that rises whenever a card or a grant may have changed. */
  version = $state(0);
  readonly #latest = new LatestRequest();

  refresh(): Promise<void> {
    this.version++;
    const lists = Promise.all([call("card.list_waiting", {}), call("sandbox.list_requests", {})]);
    return this.#latest.track(lists, ([cards, requests]) => {
      this.waiting = cards;
      this.requests = requests;
    });
  }
}

export const approvals = new Approvals();
