// One thread on screen: a snapshot from the core, kept current by its numbered changes.

import {
  type Activity,
  call,
  type Change,
  type Entry,
  type ThreadId,
  type ThreadState,
} from "../ipc";
import { describe } from "../kit/words";
import { Serial } from "./serial";

export function isBusy(activity: Activity): boolean {
  return activity !== "idle" && activity !== "failed";
}

export class Chat {
  readonly id: ThreadId;
  /** Null until it has loaded. */
  state: ThreadState | null = $state.raw(null);
  /** Why it didn't load. */
  problem = $state("");
  /** The position of the first entry that is loaded. */
  start = $state(0);
  entries: Entry[] = $state([]);
  draft = $state("");
  /** How many messages were sent from here; the transcript goes to its end for each. */
  sent = $state(0);
  readonly busy: boolean = $derived(this.state !== null && isBusy(this.state.activity));

  #seq = 0;
  /** Changes that came while a snapshot was on its way. */
  #early: [number, Change][] | null = null;
  /** Commands can overtake each other, so those that touch the draft go one at a time. */
  readonly #writes = new Serial();

  constructor(id: ThreadId) {
    this.id = id;
    void this.load();
  }

  async load(): Promise<void> {
    const early: [number, Change][] = (this.#early = []);
    try {
      const view = await call("view_thread", { thread: this.id });
      if (!this.state) this.draft = view.draft;
      [this.#seq, this.state, this.problem] = [view.seq, view.state, ""];
      [this.start, this.entries] = [view.page.start, view.page.entries];
    } catch (failure) {
      this.problem = describe(failure);
      return;
    }
    this.#early = null;
    for (const [seq, change] of early) this.apply(seq, change);
  }

  apply(seq: number, change: Change): void {
    if (this.#early) this.#early.push([seq, change]);
    else if (seq > this.#seq + 1) void this.load();
    else if (seq > this.#seq) {
      this.#seq = seq;
      this.#change(change);
    }
  }

  #change(change: Change): void {
    switch (change.type) {
      case "state":
        this.state = change.state;
        break;
      case "put":
        if (change.position >= this.start)
          this.entries[change.position - this.start] = change.entry;
        break;
      case "append": {
        const entry = this.entries[change.position - this.start];
        if (entry && "text" in entry) entry.text += change.text;
        break;
      }
      case "truncate":
        this.entries.splice(Math.max(0, change.length - this.start));
        this.start = Math.min(this.start, change.length);
        break;
      case "returned":
        this.#putBack(change.text);
    }
  }

  async loadEarlier(): Promise<void> {
    const before = this.start;
    const page = await call("earlier_entries", { thread: this.id, before });
    if (before === this.start)
      [this.start, this.entries] = [page.start, [...page.entries, ...this.entries]];
  }

  type(text: string): void {
    this.draft = text;
    this.#writes.replace(() => call("set_draft", { thread: this.id, text }));
  }

  async send(): Promise<void> {
    const text = this.draft;
    this.draft = "";
    this.sent++;
    try {
      await this.#writes.run(() => call("send", { thread: this.id, text }));
    } catch (failure) {
      this.#putBack(text);
      throw failure;
    }
  }

  async retry(): Promise<void> {
    this.sent++;
    await this.#writes.run(() => call("retry", { thread: this.id }));
  }

  /** Resolves once the core has everything that was typed. */
  written(): Promise<unknown> {
    return this.#writes.idle();
  }

  #putBack(text: string): void {
    this.type(this.draft ? `${text}\n\n${this.draft}` : text);
  }
}
