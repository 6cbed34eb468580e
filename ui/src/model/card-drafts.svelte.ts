// What has been typed or picked on a waiting card. The card itself goes when it scrolls away or
// its tab is left.

import type { ThreadId } from "../ipc";

type Draft = [field: string, values: string[]][];

class CardDrafts {
  readonly #drafts: Record<string, Draft | undefined> = $state({});

  get(thread: ThreadId, position: number, field: string): string[] | undefined {
    return this.#drafts[`${thread} ${position}`]?.find(([id]) => id === field)?.[1];
  }

  set(thread: ThreadId, position: number, field: string, values: string[]): void {
    const others = this.#drafts[`${thread} ${position}`]?.filter(([id]) => id !== field) ?? [];
    this.#drafts[`${thread} ${position}`] = [...others, [field, values]];
  }

  forget(thread: ThreadId, position: number): void {
    Reflect.deleteProperty(this.#drafts, `${thread} ${position}`);
  }
}

export const cardDrafts = new CardDrafts();
