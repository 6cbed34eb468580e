// One thread on screen: a snapshot from the core, kept current by its numbered changes.

import { SvelteSet } from "svelte/reactivity";
import {
  type Activity,
  call,
  type Change,
  type Entry,
  type Hidden,
  type Scrollback,
  type SlashCommand,
  type ThreadId,
  type ThreadState,
  PAGE_ENTRIES,
} from "../ipc";
import { base64Of } from "../kit/bytes";
import { blameChat } from "../kit/toasts.svelte";
import { describe } from "../kit/words";
import { agents } from "./agents.svelte";
import { cardDrafts } from "./card-drafts.svelte";
import { preferences } from "./preferences.svelte";
import { Serial } from "./serial";
import { view } from "./view.svelte";

export function isBusy(activity: Activity): boolean {
  return activity !== "idle" && activity !== "failed";
}

export function hasCard(entry: Entry): boolean {
  if (entry.type === "question") return entry.question.state === "waiting";
  if (entry.type === "tool" && entry.call.state === "stalled") return true;
  return (
    entry.type === "tool" &&
    entry.call.verdict !== null &&
    /^(asking|blocked)/.test(entry.call.state)
  );
}

function editsDraft({ type }: Change): boolean {
  return type === "returned" || type === "withdrawn" || type === "rescued";
}

/** Where the reader is in a transcript, when that isn't its end. */
export interface Spot {
  position: number;
  /** Pixels into that entry. */
  offset?: number;
  /** What a search found there. */
  words?: string;
}

export class Chat {
  readonly id: ThreadId;
  /** Null until it has loaded. */
  state: ThreadState | null = $state.raw(null);
  /** Why it didn't load. */
  problem = $state("");
  /** The position of the first entry that is loaded. */
  start = $state(0);
  /** A change makes a new array and a new entry. The entries that it leaves alone stay the same. */
  entries: Entry[] = $state.raw([]);
  /** The position of the user's last message that is loaded, or else of the first entry. */
  turnStart = $state(0);
  /** The entries that are loaded end before the transcript does. */
  past = $state(false);
  /** The transcript goes there when it is drawn, and whenever this changes. */
  spot: Spot | null = $state.raw(null);
  /** The thread is in a terminal, but a search has led to its transcript. */
  reading = $state(false);
  /** The position of a card that is to get the focus. */
  wantedCard: number | null = $state(null);
  /** Positions that the reader has opened or been led to. A run of tool calls with one stays open. */
  readonly unfolded: Set<number> = new SvelteSet();
  /** Set by the terminal that shows this thread. */
  onprint: ((output: Scrollback) => void) | undefined;
  readonly loaded: Promise<void>;
  draft = $state("");
  /** Known once the agent has started. */
  commands: SlashCommand[] = $state.raw([]);
  /** Rises with each message or answer from here; the transcript goes to its end for each. */
  sent = $state(0);
  readonly busy: boolean = $derived(
    this.state !== null && isBusy(this.state.activity) && !this.state.between_turns,
  );

  #seq = 0;
  #inFront = $state(false);
  /**
   * New and changed entries, by position. They wait for the next frame, or for the chat to come to
   * the front, so that a burst is drawn once.
   */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Nothing may be drawn from it.
  readonly #unshown = new Map<number, Entry>();
  #frame: number | undefined;
  /** The entries before their last change, and how many at their front it left alone. */
  #former: { entries: Entry[]; unchanged: number } = { entries: [], unchanged: 0 };
  #retrying = false;
  /** Changes that came while a snapshot was on its way. */
  #early: [number, Change][] | null = null;
  /** Commands can overtake each other, so those that touch the next message go one at a time. */
  readonly #writes = new Serial();

  constructor(id: ThreadId) {
    this.id = id;
    this.loaded = this.load();
  }

  get inFront(): boolean {
    return this.#inFront;
  }

  set inFront(inFront: boolean) {
    this.#inFront = inFront;
    if (inFront) this.#catchUp();
  }

  /** How many entries at the front are known to be the same as in `earlier`. */
  unchangedSince(earlier: Entry[]): number {
    if (earlier === this.entries) return earlier.length;
    return earlier === this.#former.entries ? this.#former.unchanged : 0;
  }

  /** The first `unchanged` of `entries` are those that are there now. */
  #setEntries(start: number, entries: Entry[], unchanged = 0): void {
    this.#former = { entries: this.entries, unchanged };
    this.start = start;
    this.entries = entries;
    const from = this.turnStart < start + unchanged ? unchanged : 0;
    const index = entries.slice(from).findLastIndex((entry) => entry.type === "user");
    if (index >= 0) this.turnStart = start + from + index;
    else if (from === 0) this.turnStart = start;
  }

  #showSoon(position: number, entry: Entry): void {
    if (position < this.start || (this.past && position >= this.#end)) return;
    this.#unshown.set(position, entry);
    if (this.#inFront) this.#frame ??= requestAnimationFrame(() => this.#catchUp());
  }

  #catchUp(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    if (this.#unshown.size === 0) return;
    const entries = this.entries.slice();
    let unchanged = entries.length;
    for (const [position, entry] of this.#unshown) {
      entries[position - this.start] = entry;
      unchanged = Math.min(unchanged, position - this.start);
    }
    this.#unshown.clear();
    this.#setEntries(this.start, entries, unchanged);
  }

  /** With `join`, the entries that are loaded stay in front of the last page. */
  async load(join = false): Promise<void> {
    const early: [number, Change][] = (this.#early = []);
    try {
      const { seq, state, draft, commands, page } = await call("thread.get", { thread: this.id });
      this.#catchUp();
      if (!this.state) this.draft = draft;
      // A later snapshot doesn't replace the draft, so it can't stand in for the changes to that.
      else
        for (const [at, it] of early)
          if (at > this.#seq && at <= seq && editsDraft(it)) this.#change(it);
      [this.#seq, this.state, this.commands, this.problem] = [seq, state, commands, ""];
      const before = page.start - this.start;
      const kept =
        join && before <= this.entries.length ? this.entries.slice(0, Math.max(0, before)) : [];
      this.#setEntries(page.start - kept.length, [...kept, ...page.entries]);
      this.past = false;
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
    if (change.type !== "append" && change.type !== "put") this.#catchUp();
    switch (change.type) {
      case "state":
        this.state = change.state;
        this.reading &&= change.state.place === "terminal";
        break;
      case "commands":
        this.commands = change.commands;
        break;
      case "put":
        this.#showSoon(change.position, change.entry);
        if (!hasCard(change.entry)) cardDrafts.forget(this.id, change.position);
        break;
      case "append": {
        const { position, text } = change;
        const entry = this.#unshown.get(position) ?? this.entries[position - this.start];
        if (entry && "text" in entry)
          this.#showSoon(position, { ...entry, text: entry.text + text });
        break;
      }
      case "truncate": {
        const kept = this.entries.slice(0, Math.max(0, change.length - this.start));
        this.#setEntries(Math.min(this.start, change.length), kept, kept.length);
        break;
      }
      case "returned":
        this.#putBack(change.text);
        break;
      case "withdrawn":
        if (this.draft.startsWith(change.text)) this.type(this.draft.slice(change.text.length));
        break;
      case "rescued":
        this.type(this.draft ? `${this.draft}\n\n${change.text}` : change.text);
    }
  }

  async loadEarlier(): Promise<void> {
    const before = this.start;
    const page = await call("thread.page", { thread: this.id, before });
    if (before === this.start) this.#setEntries(page.start, [...page.entries, ...this.entries]);
  }

  async loadLater(): Promise<void> {
    const end = this.#end;
    const page = await call("thread.page", { thread: this.id, before: end + PAGE_ENTRIES });
    if (!this.past || end !== this.#end) return;
    if (page.start === end && page.entries.length === PAGE_ENTRIES)
      this.#setEntries(this.start, [...this.entries, ...page.entries], this.entries.length);
    else await this.load(true);
  }

  async show(spot: Spot): Promise<void> {
    await this.loaded;
    this.#catchUp();
    if (spot.position < this.start || spot.position >= this.#end) {
      const before = Math.max(PAGE_ENTRIES, spot.position + PAGE_ENTRIES / 2);
      const page = await call("thread.page", { thread: this.id, before });
      this.#catchUp();
      this.#setEntries(page.start, page.entries);
      this.past = true;
    }
    this.unfolded.add(spot.position);
    [this.spot, this.reading] = [spot, this.state?.place === "terminal"];
  }

  /** Gives a waiting card the focus. The transcript goes on following if the card is at its end. */
  async showCard(position: number): Promise<void> {
    await this.loaded;
    this.#catchUp();
    const entry = this.entries[position - this.start];
    if (entry && hasCard(entry) && position === this.#end - 1) this.sent++;
    else await this.show({ position });
    this.wantedCard = entry && hasCard(entry) ? position : null;
  }

  get #end(): number {
    return this.start + this.entries.length;
  }

  /** Starts the agent, so that it is ready for the next message and has said what it offers. */
  async wake(): Promise<void> {
    await this.loaded;
    this.#catchUp();
    const [last, state] = [this.entries.at(-1), this.state];
    if (!state || (last?.type === "failure" && last.problem.code !== "interrupted")) return;
    const resting = !state.awake && ["asleep", "error"].includes(state.connection.type);
    if (resting && state.untrusted.length === 0 && (state.begun || agents.of(state.agent)?.program))
      await call("chat.start_agent", { thread: this.id });
  }

  type(text: string): void {
    this.draft = text;
    this.#writes.replace(() => call("draft.set", { thread: this.id, text }));
  }

  /** Runs a command that changes the next message, ahead of any later send. A failure is this chat's. */
  change<T>(command: (thread: ThreadId) => Promise<T>): Promise<T> {
    return this.#writes
      .run(() => command(this.id))
      .catch((failure) => Promise.reject(blameChat(this.id, failure)));
  }

  attach(file: File): Promise<unknown> {
    const { name, size } = file;
    return this.change(async (thread) => {
      await call("attachment.check", { name, size });
      await call("attachment.add", { thread, name, base64: await base64Of(file) });
    });
  }

  /** What a send would carry at this moment. */
  async preview(): Promise<Hidden> {
    const args = { text: this.draft.slice(0, 200).toWellFormed(), view: await view.take() };
    await preferences.written();
    return this.change((thread) => call("chat.preview", { thread, ...args }));
  }

  async send(): Promise<void> {
    const text = this.draft;
    const pairs = view.take();
    this.draft = "";
    if (!this.busy) this.sent++;
    try {
      await this.change(async (thread) => {
        await preferences.written();
        await call("chat.send", { thread, text, view: await pairs });
      });
    } catch (failure) {
      this.#putBack(text);
      throw failure;
    }
  }

  async retry(how: "chat.retry" | "chat.continue" = "chat.retry"): Promise<void> {
    if (this.#retrying) return;
    this.#retrying = true;
    this.sent++;
    await this.change((thread) => call(how, { thread })).finally(() => (this.#retrying = false));
  }

  /** Resolves once the core has everything that was typed. */
  written(): Promise<unknown> {
    return this.#writes.idle();
  }

  #putBack(text: string): void {
    this.type(this.draft ? `${text}\n\n${this.draft}` : text);
  }
}
