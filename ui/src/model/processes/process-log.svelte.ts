// A process's live log, and the stretch of it that is drawn. While it follows the end, that is one
// page. While it is paused, no drawn line is removed, so the reader's place and selection hold.

import { call, type ProcessId, type ProcessOutput } from "../../ipc";
import { dependOn } from "../../kit/depend-on";
import { errorMessage } from "../../kit/i18n";
import { SerialQueue } from "../serial-queue";
import { LogBuffer, type OutputLine } from "./log-buffer";
import { processes } from "./processes.svelte";

/** A page fills a tall screen. It ends at this many lines or characters, whichever comes first. */
export const PAGE_LINES = 200;
const PAGE_CHARACTERS = 60_000;
/** New output is drawn at most this often. */
export const REDRAW_MS = 100;

/** Keeps a log that closes from ending the watch of the one that opens in its place. */
const watchQueue = new SerialQueue();

/** Returns the first page of `lines`. */
function firstPage(lines: OutputLine[]): OutputLine[] {
  const page: OutputLine[] = [];
  let characters = 0;
  for (const line of lines) {
    if (page.length === PAGE_LINES || characters > PAGE_CHARACTERS) break;
    page.push(line);
    characters += line.raw.length;
  }
  return page;
}

function lastPage(lines: OutputLine[]): OutputLine[] {
  return firstPage(lines.slice(-PAGE_LINES).reverse()).reverse();
}

export class ProcessLog {
  /** The lines to draw. */
  lines: OutputLine[] = $state.raw([]);
  following = $state(true);
  /** Whether the first output has come, even if it was empty. */
  loaded = $state(false);
  /** Whether older output was dropped. */
  isCut = $state(false);
  /** Counts the redraws that new output has caused. */
  version = $state(0);
  errorText = $state("");

  readonly #process: ProcessId;
  readonly #buffer = new LogBuffer();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasUndrawnOutput = false;

  constructor(process: ProcessId) {
    this.#process = process;
  }

  /** Receives the output until the returned function is called. A window watches one log at a time. */
  watch(): () => void {
    const process = this.#process;
    const onOutput = (id: ProcessId, output: ProcessOutput): void => {
      if (id === process) this.#handleOutput(output);
    };
    this.errorText = "";
    processes.onOutput = onOutput;
    watchQueue
      .run(() => call("process.watch", { process, after: null }))
      .catch((error) => (this.errorText = errorMessage(error)));
    return () => {
      if (processes.onOutput === onOutput) processes.onOutput = undefined;
      clearTimeout(this.#timer);
      this.#timer = undefined;
      // A process that is gone has no watch left to end.
      watchQueue.run(() => call("process.unwatch", { process })).catch(() => {});
    };
  }

  /** Whether there is output after the drawn lines. */
  get isBehind(): boolean {
    dependOn(this.version);
    return this.lines.at(-1) !== this.#buffer.lines.at(-1);
  }

  /** Returns all the kept output, drawn or not, without its colours. */
  text(): string {
    return this.#buffer.text();
  }

  pause(): void {
    this.following = false;
  }

  follow(): void {
    this.following = true;
    this.lines = lastPage(this.#buffer.lines);
  }

  /** Draws one more page before the first line. Returns whether there was one. */
  showEarlier(): boolean {
    const index = this.#indexOf(this.lines[0]);
    if (index <= 0) return false;
    this.lines = [...lastPage(this.#buffer.lines.slice(0, index)), ...this.lines];
    return true;
  }

  /** Draws one more page after the last line, which may itself have grown. Returns whether it did. */
  showLater(): boolean {
    const { lines } = this.#buffer;
    const index = this.#indexOf(this.lines.at(-1));
    if (index < 0 || lines.at(-1) === this.lines.at(-1)) return false;
    this.lines = [...this.lines.slice(0, -1), ...firstPage(lines.slice(index))];
    return true;
  }

  /** Pauses, and draws everything that is kept. */
  showAll(): void {
    this.following = false;
    this.lines = [...this.#buffer.lines];
  }

  /** Returns the line's place in the buffer, or -1 if it has been dropped. */
  #indexOf(line: OutputLine | undefined): number {
    const [first] = this.#buffer.lines;
    return line && first && line.number >= first.number ? line.number - first.number : -1;
  }

  #handleOutput(output: ProcessOutput): void {
    this.#buffer.add(output);
    this.#hasUndrawnOutput = true;
    if (this.#timer === undefined) this.#redraw();
  }

  #redraw(): void {
    this.#timer = undefined;
    if (!this.#hasUndrawnOutput) return;
    this.#hasUndrawnOutput = false;
    this.#timer = setTimeout(() => this.#redraw(), REDRAW_MS);
    this.loaded = true;
    this.isCut = this.#buffer.isCut;
    this.version++;
    if (this.following) this.follow();
  }
}
