// What the user has typed or picked on waiting cards. The host stores all of it but secrets, and
// moves the user's words to the composer if a card ends unanswered.

import { call, type Change, type ThreadId } from "../ipc";
import { SerialQueue } from "./serial-queue";
import { EchoFilter } from "./shared-draft";

/** What was typed into a card. It is not a record, because an agent chooses the fields' ids. */
type CardDraft = [field: string, values: string[]][];

function keyOf(thread: ThreadId, position: number): string {
  return `${thread} ${position}`;
}

class CardDrafts {
  readonly #drafts: Record<string, CardDraft | undefined> = $state({});
  readonly #writes = new SerialQueue();
  readonly #echoes: Record<string, EchoFilter | undefined> = {};
  #editCount = 0;

  get(thread: ThreadId, position: number, field: string): string[] | undefined {
    return this.#drafts[keyOf(thread, position)]?.find(([id]) => id === field)?.[1];
  }

  set(thread: ThreadId, position: number, field: string, values: string[]): void {
    const key = keyOf(thread, position);
    const otherFields = this.#drafts[key]?.filter(([id]) => id !== field) ?? [];
    const draft: CardDraft = [...otherFields, [field, values]];
    this.#drafts[key] = draft;
    this.#editCount++;
    this.#echoes[key]?.noteLocalEdit();
    const fields = Object.fromEntries(
      draft.map(([id, texts]) => [id, texts.map((text) => text.toWellFormed())]),
    );
    void this.#writes.run(() => call("draft.set_card", { thread, position, fields }));
  }

  /** Loads the stored draft, which may have been typed in the other window or before a reload. */
  async load(thread: ThreadId, position: number): Promise<void> {
    const key = keyOf(thread, position);
    const editCountBefore = this.#editCount;
    const stored = await this.#writes.run(() => call("draft.get_card", { thread, position }));
    const local = Object.fromEntries(this.#drafts[key] ?? []);
    const editedMeanwhile = this.#editCount !== editCountBefore;
    const merged = editedMeanwhile ? { ...stored, ...local } : { ...local, ...stored };
    this.#drafts[key] = Object.entries(merged);
  }

  /** Takes what another client has typed. A secret field stays, since the host never sends one. */
  handleChanged(thread: ThreadId, change: Extract<Change, { type: "card-draft" }>): void {
    const key = keyOf(thread, change.position);
    this.#echoes[key] ??= new EchoFilter();
    if (!this.#echoes[key].accept(change.client)) return;
    const local = Object.fromEntries(this.#drafts[key] ?? []);
    this.#drafts[key] = Object.entries({ ...local, ...change.fields });
  }

  forget(thread: ThreadId, position: number): void {
    Reflect.deleteProperty(this.#echoes, keyOf(thread, position));
    Reflect.deleteProperty(this.#drafts, keyOf(thread, position));
  }

  /** Resolves once the host has everything that was typed. */
  flush(): Promise<unknown> {
    return this.#writes.idle();
  }
}

export const cardDrafts = new CardDrafts();
