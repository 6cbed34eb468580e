// One thread on screen: a snapshot from the core, kept current by its numbered changes.

import {
  type Activity,
  call,
  type Change,
  type Entry,
  type Hidden,
  type SlashCommand,
  type ThreadId,
  type ThreadState,
} from "../ipc";
import { base64Of } from "../kit/bytes";
import { describe } from "../kit/words";
import { preferences } from "./preferences.svelte";
import { Serial } from "./serial";
import { view } from "./view.svelte";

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
  /** Known once the agent has started. */
  commands: SlashCommand[] = $state.raw([]);
  /** How many messages were sent from here; the transcript goes to its end for each. */
  sent = $state(0);
  readonly busy: boolean = $derived(this.state !== null && isBusy(this.state.activity));

  #seq = 0;
  /** Changes that came while a snapshot was on its way. */
  #early: [number, Change][] | null = null;
  /** Commands can overtake each other, so those that touch the next message go one at a time. */
  readonly #writes = new Serial();

  constructor(id: ThreadId) {
    this.id = id;
    void this.load();
  }

  async load(): Promise<void> {
    const early: [number, Change][] = (this.#early = []);
    try {
      const { seq, state, draft, commands, page } = await call("view_thread", { thread: this.id });
      if (!this.state) this.draft = draft;
      [this.#seq, this.state, this.commands, this.problem] = [seq, state, commands, ""];
      [this.start, this.entries] = [page.start, page.entries];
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
      case "commands":
        this.commands = change.commands;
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

  /** Runs a command that changes the next message, ahead of any later send. */
  change<T>(command: (thread: ThreadId) => Promise<T>): Promise<T> {
    return this.#writes.run(() => command(this.id));
  }

  attach(file: File): Promise<unknown> {
    const { name, size } = file;
    return this.change(async (thread) => {
      await call("check_attachment", { name, size });
      await call("attach", { thread, name, base64: await base64Of(file) });
    });
  }

  /** What a send would carry at this moment. */
  async preview(): Promise<Hidden> {
    const args = { text: this.draft.slice(0, 200).toWellFormed(), view: view.take() };
    await preferences.written();
    return this.change((thread) => call("preview", { thread, ...args }));
  }

  async send(): Promise<void> {
    const [text, pairs] = [this.draft, view.take()];
    this.draft = "";
    if (!this.busy) this.sent++;
    try {
      await this.change(async (thread) => {
        await preferences.written();
        await call("send", { thread, text, view: pairs });
      });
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
