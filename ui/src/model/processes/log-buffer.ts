// The latest lines of a process's output. Colours are only read when a line is drawn, so that a
// flood costs little more than splitting it.

import type { ProcessOutput } from "../../ipc";
import { plainText, styleAfter, type TextStyle } from "./log-colours";

export const MAX_LINES = 10_000;
export const MAX_CHARACTERS = 1 << 20;
/** A longer line continues in the next, because laying out one huge line blocks the window. */
export const MAX_LINE_LENGTH = 8000;
/** Matches the start of a colour sequence or of a surrogate pair at the end of a text. */
// eslint-disable-next-line no-control-regex -- a colour sequence starts with ESC
const UNFINISHED = /(\x1b(\[[\d;:]{0,200})?|[\ud800-\udbff])$/;

export interface OutputLine {
  /** Counts up from line to line, and skips where output is missing. */
  number: number;
  /** The text with its colour sequences, and its line break if it has one. */
  raw: string;
  /** The style at the line's start. */
  style: TextStyle;
}

/** Drops what a carriage return has overwritten. One with no text after it has changed nothing yet. */
function withoutOverwritten(line: OutputLine): OutputLine {
  if (!line.raw.includes("\r")) return line;
  const parts = line.raw.split("\r");
  const last = parts.findLastIndex((part) => /[^\n]/.test(plainText(part)));
  if (last <= 0) return line;
  const style = styleAfter(parts.slice(0, last).join(""), line.style);
  return { ...line, raw: parts.slice(last).join("\r"), style };
}

/** Returns where the last `MAX_LINES` lines of `text` begin. */
function startOfKeptLines(text: string): number {
  let start = text.length - 1;
  for (let count = 0; count < MAX_LINES; count++) {
    start = start > 0 ? text.lastIndexOf("\n", start - 1) : -1;
    if (start < 0) return 0;
  }
  return start + 1;
}

export class LogBuffer {
  /** The kept lines, with consecutive numbers. */
  lines: OutputLine[] = [];
  /** Whether there was output before the first line. */
  isCut = false;
  #characters = 0;
  #nextNumber = 0;
  /** The style at the end of the output. */
  #style: TextStyle = {};

  add({ text, replaces, is_cut }: ProcessOutput): void {
    if (replaces) this.#clear(is_cut);
    const keptStart = startOfKeptLines(text);
    if (keptStart > 0) this.#clear(true);
    for (let start = keptStart; start < text.length;) {
      const end = text.indexOf("\n", start) + 1 || text.length;
      this.#addToLastLine(text.slice(start, end));
      start = end;
    }
    this.#dropOldest();
  }

  /** Returns the kept output without its colours. */
  text(): string {
    return plainText(this.lines.map((line) => line.raw).join(""));
  }

  #clear(isCut: boolean): void {
    this.lines = [];
    this.isCut = isCut;
    this.#characters = 0;
    this.#nextNumber++;
    this.#style = {};
  }

  /** Continues the last line with `raw`, or starts a line if the last one has ended. */
  #addToLastLine(raw: string): void {
    const open = this.lines.at(-1)?.raw.endsWith("\n") === false ? this.lines.pop() : undefined;
    const before = open ?? { number: this.#nextNumber, raw: "", style: this.#style };
    let line = withoutOverwritten({ ...before, raw: before.raw + raw });
    this.#characters += line.raw.length - before.raw.length;
    while (line.raw.length > MAX_LINE_LENGTH) {
      const head = line.raw.slice(0, MAX_LINE_LENGTH).replace(UNFINISHED, "");
      this.lines.push({ ...line, raw: head });
      const style = styleAfter(head, line.style);
      line = { number: line.number + 1, raw: line.raw.slice(head.length), style };
    }
    this.lines.push(line);
    this.#nextNumber = line.number + 1;
    this.#style = styleAfter(line.raw, line.style);
  }

  #dropOldest(): void {
    let count = 0;
    while (this.lines.length - count > MAX_LINES || this.#characters > MAX_CHARACTERS) {
      this.#characters -= this.lines[count]?.raw.length ?? 0;
      count++;
    }
    this.lines.splice(0, count);
    this.isCut ||= count > 0;
  }
}
