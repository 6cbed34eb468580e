// The cards that wait in all chats.

import { call, type StoredCard } from "../ipc";
import { narrow } from "../kit/screen";
import { notify } from "../kit/toasts.svelte";
import { t } from "../kit/words";
import { Latest } from "./latest";
import { select } from "./tabs";
import { windows } from "./windows.svelte";
import { workspace } from "./workspace.svelte";

class Approvals {
  /** The oldest first. */
  waiting: StoredCard[] = $state.raw([]);
  /** Rises whenever a card or a grant may have changed. */
  changes = $state(0);
  readonly #latest = new Latest();

  refresh(): Promise<void> {
    this.changes++;
    return this.#latest.take(call("card.list_waiting", {}), (cards) => (this.waiting = cards));
  }

  /** Its chat comes to the front, at the card. */
  async goTo({ thread, position }: StoredCard): Promise<void> {
    if (workspace.current.selected === thread.id && !narrow.current) await windows.raise("chats");
    else await select(thread);
    await windows.ask("chats", "showCard", thread.id, position);
  }

  async goToOldest(): Promise<void> {
    const [oldest] = this.waiting;
    if (oldest) await this.goTo(oldest);
    else notify(t("approvals-empty-title"));
  }
}

export const approvals = new Approvals();
