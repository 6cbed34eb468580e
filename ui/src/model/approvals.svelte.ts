// The cards that wait for the user, across all chats.

import { call, type StoredCard } from "../ipc";
import { LatestRequest } from "./latest-request";

class Approvals {
  /** The waiting cards, oldest first. */
  waiting: StoredCard[] = $state.raw([]);
  /** A counter that rises whenever a card or a grant may have changed. */
  version = $state(0);
  readonly #latest = new LatestRequest();

  refresh(): Promise<void> {
    this.version++;
    return this.#latest.track(call("card.list_waiting", {}), (cards) => (this.waiting = cards));
  }
}

export const approvals = new Approvals();
