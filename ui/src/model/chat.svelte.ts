// One thread on screen: a snapshot from the host, kept current by its numbered changes.

import { SvelteSet } from "svelte/reactivity";
import {
  call,
  type Change,
  type Entry,
  type HiddenBlock,
  PAGE_ENTRIES,
  type Scrollback,
  type SlashCommand,
  type ThreadId,
  type ThreadState,
} from "../ipc";
import { assertNever } from "../kit/assert-never";
import { base64Of } from "../kit/bytes";
import { errorMessage } from "../kit/i18n";
import { tagWithChat } from "../kit/toasts.svelte";
import { agents } from "./agents.svelte";
import { cardDrafts } from "./card-drafts.svelte";
import { preferences } from "./preferences.svelte";
import { SerialQueue } from "./serial-queue";
import { EchoFilter } from "./shared-draft";
import { sharedView } from "./shared-view.svelte";
import { hasCard, isBusy } from "./thread-status";

function editsDraft({ type }: Change): boolean {
  return type === "draft" || type === "returned" || type === "withdrawn" || type === "rescued";
}

/** Where the reader is in a transcript, when not at its end. */
export interface ScrollTarget {
  position: number;
  /** How many pixels into the entry the view starts. */
  offset?: number;
  /** The text that a search matched in the entry, which is highlighted. */
  searchText?: string;
}

export class Chat {
  readonly id: ThreadId;
  /** The thread's state, or null until the first snapshot has loaded. */
  state: ThreadState | null = $state.raw(null);
  /** Why the snapshot didn't load, or "". */
  errorText = $state("");
  /** The position of the first entry that is loaded. */
  start = $state(0);
  /**
   * The loaded entries. A change makes a new array, in which unchanged entries keep their identity.
   */
  entries: Entry[] = $state.raw([]);
  /** The position of the last loaded user message, or else of the first loaded entry. */
  turnStart = $state(0);
  /** Whether the transcript goes on after the last loaded entry. */
  hasLaterEntries = $state(false);
  /** Where the transcript scrolls when it is drawn, and whenever this value changes. */
  scrollTarget: ScrollTarget | null = $state.raw(null);
  /** Whether the transcript covers the thread's terminal, because a search led to a message. */
  showsTranscript = $state(false);
  /** The position of a card that is to get the focus. */
  cardToFocus: number | null = $state(null);
  networkCardToFocus = $state(false);
  /**
   * The positions that the reader has opened or been led to. A run of tool calls with one stays
   * open.
   */
  readonly expanded: Set<number> = new SvelteSet();
  /** Receives terminal output. The terminal that shows this thread sets it. */
  onTerminalOutput: ((output: Scrollback) => void) | undefined;
  /** Resolves once the first snapshot has loaded or failed. */
  readonly loaded: Promise<void>;
  draft = $state("");
  /** The agent's slash commands, which are known once it has started. */
  commands: SlashCommand[] = $state.raw([]);
  /**
   * A counter that the transcript answers by scrolling to its end, as after a message or an answer.
   */
  scrollToEndRequests = $state(0);
  readonly busy: boolean = $derived(
    this.state !== null && isBusy(this.state.activity) && !this.state.between_turns,
  );

  /** The number of the last change that was applied. */
  #seq = 0;
  #isActive = $state(false);
  /**
   * New and changed entries, by position. They wait for the next frame, or for the chat to become
   * active, so that a burst is drawn once.
   */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Nothing is rendered from this map.
  readonly #pendingEntries = new Map<number, Entry>();
  #frame: number | undefined;
  /** The entries before the last update, and how many leading ones that update left alone. */
  #previous: { entries: Entry[]; unchanged: number } = { entries: [], unchanged: 0 };
  #retrying = false;
  /**
   * The changes that arrived while a snapshot was loading, with their numbers. Null at other times.
   */
  #bufferedChanges: [number, Change][] | null = null;
  /** The queue of commands that affect the next message, which must not overtake each other. */
  readonly #writes = new SerialQueue();
  readonly #draftEchoes = new EchoFilter();

  constructor(id: ThreadId) {
    this.id = id;
    this.loaded = this.load();
  }

  get isActive(): boolean {
    return this.#isActive;
  }

  set isActive(isActive: boolean) {
    this.#isActive = isActive;
    if (isActive) this.#flushEntries();
  }

  /** Counts the leading entries that are known to be the same as in `earlier`. */
  unchangedSince(earlier: Entry[]): number {
    if (earlier === this.entries) return earlier.length;
    return earlier === this.#previous.entries ? this.#previous.unchanged : 0;
  }

  /** Replaces the loaded entries. The first `unchanged` of the new ones are the same as before. */
  #setEntries(start: number, entries: Entry[], unchanged = 0): void {
    this.#previous = { entries: this.entries, unchanged };
    this.start = start;
    this.entries = entries;
    const from = this.turnStart < start + unchanged ? unchanged : 0;
    const index = entries.slice(from).findLastIndex((entry) => entry.type === "user");
    if (index >= 0) this.turnStart = start + from + index;
    else if (from === 0) this.turnStart = start;
  }

  #queueEntry(position: number, entry: Entry): void {
    if (position < this.start || (this.hasLaterEntries && position >= this.#end)) return;
    this.#pendingEntries.set(position, entry);
    if (this.#isActive) this.#frame ??= requestAnimationFrame(() => this.#flushEntries());
  }

  #flushEntries(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    if (this.#pendingEntries.size === 0) return;
    const entries = this.entries.slice();
    let unchanged = entries.length;
    for (const [position, entry] of this.#pendingEntries) {
      entries[position - this.start] = entry;
      unchanged = Math.min(unchanged, position - this.start);
    }
    this.#pendingEntries.clear();
    this.#setEntries(this.start, entries, unchanged);
  }

  /** Loads a snapshot. With `keepLoaded`, the entries that are loaded stay in front of its page. */
  async load(keepLoaded = false): Promise<void> {
    const buffered: [number, Change][] = [];
    this.#bufferedChanges = buffered;
    try {
      const { seq, state, draft, commands, page } = await call("thread.get", { thread: this.id });
      this.#flushEntries();
      if (this.state && this.#draftEchoes.isLastEditor) this.#applyDraftEdits(buffered, seq);
      else this.draft = draft;
      this.#seq = seq;
      this.state = state;
      this.commands = commands;
      this.errorText = "";
      const countBeforePage = page.start - this.start;
      const reachesPage = countBeforePage <= this.entries.length;
      const kept =
        keepLoaded && reachesPage ? this.entries.slice(0, Math.max(0, countBeforePage)) : [];
      this.#setEntries(page.start - kept.length, [...kept, ...page.entries]);
      this.hasLaterEntries = false;
    } catch (error) {
      this.errorText = errorMessage(error);
      return;
    }
    this.#bufferedChanges = null;
    for (const [seq, change] of buffered) this.apply(seq, change);
  }

  /** Applies the draft edits that a snapshot includes, to a draft that is newer than the snapshot's. */
  #applyDraftEdits(changes: [number, Change][], snapshotSeq: number): void {
    for (const [seq, change] of changes)
      if (seq > this.#seq && seq <= snapshotSeq && editsDraft(change)) this.#applyChange(change);
  }

  /**
   * Applies a numbered change. A repeat is ignored, and a gap in the numbers loads a new snapshot.
   */
  apply(seq: number, change: Change): void {
    if (this.#bufferedChanges) this.#bufferedChanges.push([seq, change]);
    else if (seq > this.#seq + 1) void this.load();
    else if (seq > this.#seq) {
      this.#seq = seq;
      this.#applyChange(change);
    }
  }

  #applyChange(change: Change): void {
    if (!["append", "put", "draft", "card-draft"].includes(change.type)) this.#flushEntries();
    switch (change.type) {
      case "state":
        this.state = change.state;
        if (change.state.place !== "terminal") this.showsTranscript = false;
        break;
      case "commands":
        this.commands = change.commands;
        break;
      case "put":
        this.#queueEntry(change.position, change.entry);
        if (!hasCard(change.entry)) cardDrafts.forget(this.id, change.position);
        break;
      case "append": {
        const { position, text } = change;
        const entry = this.#pendingEntries.get(position) ?? this.entries[position - this.start];
        if (entry && "text" in entry)
          this.#queueEntry(position, { ...entry, text: entry.text + text });
        break;
      }
      case "truncate": {
        const kept = this.entries.slice(0, Math.max(0, change.length - this.start));
        this.#setEntries(Math.min(this.start, change.length), kept, kept.length);
        break;
      }
      case "draft":
        if (this.#draftEchoes.accept(change.client)) this.draft = change.text;
        break;
      case "card-draft":
        cardDrafts.handleChanged(this.id, change);
        break;
      case "returned":
        this.#followDraftEdit(this.#inFrontOfDraft(change.text));
        break;
      case "withdrawn":
        if (this.draft.startsWith(change.text))
          this.#followDraftEdit(this.draft.slice(change.text.length));
        break;
      case "rescued":
        this.#followDraftEdit(this.draft ? `${this.draft}\n\n${change.text}` : change.text);
        break;
      default:
        assertNever(change);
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
    if (!this.hasLaterEntries || end !== this.#end) return;
    if (page.start === end && page.entries.length === PAGE_ENTRIES)
      this.#setEntries(this.start, [...this.entries, ...page.entries], this.entries.length);
    else await this.load(true);
  }

  /** Scrolls the transcript to an entry, loading its page first if necessary. */
  async scrollTo(scrollTarget: ScrollTarget): Promise<void> {
    await this.loaded;
    this.#flushEntries();
    if (scrollTarget.position < this.start || scrollTarget.position >= this.#end) {
      const before = Math.max(PAGE_ENTRIES, scrollTarget.position + PAGE_ENTRIES / 2);
      const page = await call("thread.page", { thread: this.id, before });
      this.#flushEntries();
      this.#setEntries(page.start, page.entries);
      this.hasLaterEntries = true;
    }
    this.expanded.add(scrollTarget.position);
    this.scrollTarget = scrollTarget;
    this.showsTranscript = this.state?.place === "terminal";
  }

  /**
   * Gives a waiting card the focus. If the card is the last entry, the transcript goes on
   * following.
   */
  async showCard(position: number): Promise<void> {
    await this.loaded;
    this.#flushEntries();
    const entry = this.entries[position - this.start];
    const isWaiting = entry !== undefined && hasCard(entry);
    if (isWaiting && position === this.#end - 1) this.scrollToEndRequests++;
    else await this.scrollTo({ position });
    this.cardToFocus = isWaiting ? position : null;
  }

  get #end(): number {
    return this.start + this.entries.length;
  }

  /**
   * Starts the agent, so that it is ready for the next message and has reported its modes and
   * models.
   */
  async startAgent(): Promise<void> {
    await this.loaded;
    this.#flushEntries();
    const { state } = this;
    const last = this.entries.at(-1);
    const endsInError = last?.type === "failure" && last.error.code !== "interrupted";
    if (!state || endsInError) return;
    const isStopped = !state.awake && ["asleep", "error"].includes(state.connection.type);
    const isTrusted = state.untrusted.length === 0;
    const hasAgent = state.begun || agents.find(state.agent)?.program;
    if (isStopped && isTrusted && hasAgent) await call("chat.start_agent", { thread: this.id });
  }

  setDraft(text: string): void {
    this.draft = text;
    this.#draftEchoes.noteLocalEdit();
    this.#writes.replace(() => call("draft.set", { thread: this.id, text }));
  }

  /**
   * Runs a command that affects the next message, ahead of any later send. Its error shows in this
   * chat.
   */
  runInOrder<T>(command: (thread: ThreadId) => Promise<T>): Promise<T> {
    return this.#writes
      .run(() => command(this.id))
      .catch((error) => Promise.reject(tagWithChat(this.id, error)));
  }

  attach(file: File): Promise<unknown> {
    const { name, size } = file;
    return this.runInOrder(async (thread) => {
      await call("attachment.check", { name, size });
      await call("attachment.add", { thread, name, base64: await base64Of(file) });
    });
  }

  /** Asks for the hidden block that a message would carry at this moment. */
  async preview(): Promise<HiddenBlock> {
    const args = {
      text: this.draft.slice(0, 200).toWellFormed(),
      view: await sharedView.capture(),
    };
    await preferences.flush();
    return this.runInOrder((thread) => call("chat.preview", { thread, ...args }));
  }

  /** Sends the draft. If that fails, the text returns to the composer. */
  async send(): Promise<void> {
    const text = this.draft;
    const viewPairs = sharedView.capture();
    this.draft = "";
    this.#draftEchoes.noteLocalEdit();
    if (!this.busy) this.scrollToEndRequests++;
    try {
      await this.runInOrder(async (thread) => {
        await preferences.flush();
        await call("chat.send", { thread, text, view: await viewPairs });
      });
    } catch (error) {
      this.setDraft(this.#inFrontOfDraft(text));
      throw error;
    }
  }

  async retry(command: "chat.retry" | "chat.continue" = "chat.retry"): Promise<void> {
    if (this.#retrying) return;
    this.#retrying = true;
    this.scrollToEndRequests++;
    try {
      await this.runInOrder((thread) => call(command, { thread }));
    } finally {
      this.#retrying = false;
    }
  }

  /** Resolves once the host has everything that was typed. */
  flush(): Promise<unknown> {
    return this.#writes.idle();
  }

  /** Returns the draft with a message that wasn't sent in front of it. */
  #inFrontOfDraft(text: string): string {
    return this.draft ? `${text}\n\n${this.draft}` : text;
  }

  /**
   * Repeats an edit that the host has made to its own copy of the draft. Only the window that typed
   * last writes the result back, since its writes may have crossed that edit.
   */
  #followDraftEdit(text: string): void {
    if (this.#draftEchoes.isLastEditor) this.setDraft(text);
    else this.draft = text;
  }
}
