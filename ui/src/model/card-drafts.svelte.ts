// What has been typed or picked on a waiting card. The card itself goes when it scrolls away or
// its tab is left.

import type { ThreadId } from "../ipc";

type Draft = [field: string, values: string[]][];

class CardDrafts {
  readonly #drafts: Record<string, Draft | undefined> = $state({});

  of(thread: ThreadId, position: number): Draft {
    return this.#drafts[`${thread} ${position}`] ?? [];
  }

  set(thread: ThreadId, position: number, field: string, values: string[]): void {
    const others = this.of(thread, position).filter(([id]) => id !== field);
    this.#drafts[`${thread} ${position}`] = [...others, [field, values]];
  }

  forget(thread: ThreadId, position: number): void {
    Reflect.deleteProperty(this.#drafts, `${thread} ${position}`);
  }
}

export const cardDrafts = new CardDrafts();
