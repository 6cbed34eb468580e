// What has been typed or picked on a waiting card. The core keeps it, but for secrets, and moves the
// user's words to the message box if the card ends unanswered.

import { call, type ThreadId } from "../ipc";
import { Serial } from "./serial";

type Draft = [field: string, values: string[]][];

class CardDrafts {
  readonly #drafts: Record<string, Draft | undefined> = $state({});
  readonly #writes = new Serial();
  #changes = 0;

  get(thread: ThreadId, position: number, field: string): string[] | undefined {
    return this.#drafts[`${thread} ${position}`]?.find(([id]) => id === field)?.[1];
  }

  set(thread: ThreadId, position: number, field: string, values: string[]): void {
    const others = this.#drafts[`${thread} ${position}`]?.filter(([id]) => id !== field) ?? [];
    const draft: Draft = [...others, [field, values]];
    this.#drafts[`${thread} ${position}`] = draft;
    this.#changes++;
    const fields = Object.fromEntries(
      draft.map(([id, texts]) => [id, texts.map((text) => text.toWellFormed())]),
    );
    void this.#writes.run(() => call("draft.set_card", { thread, position, fields }));
  }

  /** Takes what the core has, which may have been typed in the other window or before a reload. */
  async load(thread: ThreadId, position: number): Promise<void> {
    const changes = this.#changes;
    const stored = await this.#writes.run(() => call("draft.get_card", { thread, position }));
    const here = Object.fromEntries(this.#drafts[`${thread} ${position}`] ?? []);
    const merged = changes === this.#changes ? { ...here, ...stored } : { ...stored, ...here };
    this.#drafts[`${thread} ${position}`] = Object.entries(merged);
  }

  forget(thread: ThreadId, position: number): void {
    Reflect.deleteProperty(this.#drafts, `${thread} ${position}`);
  }

  /** Resolves once the core has everything that was typed. */
  written(): Promise<unknown> {
    return this.#writes.idle();
  }
}

export const cardDrafts = new CardDrafts();
