// One open diff. Its rows come from the core a page at a time, and get their colours afterwards.

import { SvelteMap } from "svelte/reactivity";
import {
  call,
  type DiffLine,
  type DiffRow,
  type DiffShape,
  type Layout,
  type Scope,
  PAGE_ROWS,
} from "../../ipc";
import type { Span } from "../../kit/highlight";
import { lastName } from "../../kit/readable";

export function sidesOf(row: DiffRow): [DiffLine | null, DiffLine | null] {
  if (row.type === "hunk") return [null, null];
  return row.type === "same" ? [row.new, row.new] : [row.old, row.new];
}

export class OpenDiff {
  /** The hunks that the file is now without. */
  reverted: number[] = $state.raw([]);
  readonly #pages = new SvelteMap<number, DiffRow[]>();
  readonly #asked: boolean[] = [true];
  readonly #colours = new SvelteMap<DiffLine, Span[]>();

  private constructor(
    readonly id: string,
    readonly path: string,
    readonly layout: Layout,
    readonly shape: DiffShape,
  ) {}

  /** Gives `known` back if that is still right. */
  static async open(
    scope: Scope,
    path: string,
    layout: Layout,
    known?: OpenDiff,
  ): Promise<OpenDiff> {
    const { id, shape, rows, reverted } = await call("diff.open", { scope, path, layout });
    const isKnown = known?.id === id && JSON.stringify(known.layout) === JSON.stringify(layout);
    const diff = isKnown ? known : new OpenDiff(id, path, layout, shape);
    if (!isKnown) diff.#add(0, rows);
    diff.reverted = reverted;
    return diff;
  }

  get firstPage(): DiffRow[] {
    return this.#pages.get(0) ?? [];
  }

  /** Undefined until its page has come. */
  row(index: number): DiffRow | undefined {
    const page = Math.floor(index / PAGE_ROWS);
    if (!this.#asked[page]) {
      this.#asked[page] = true;
      void call("diff.rows", { diff: this.id, layout: this.layout, page }).then((rows) =>
        this.#add(page, rows),
      );
    }
    return this.#pages.get(page)?.[index % PAGE_ROWS];
  }

  coloursOf(line: DiffLine): Span[] | undefined {
    return this.#colours.get(line);
  }

  #add(page: number, rows: DiffRow[]): void {
    this.#pages.set(page, rows);
    void this.#colour(rows);
  }

  /** Each side of each hunk is read alone, so that what one leaves open doesn't spill into the next. */
  async #colour(rows: DiffRow[]): Promise<void> {
    const highlight = await (
      await import("../../kit/highlight")
    ).highlighterOf(lastName(this.path));
    if (!highlight) return;
    const starts = rows.flatMap((row, index) =>
      index === 0 || (row.type === "hunk" && !this.layout.whole) ? [index] : [],
    );
    for (const [at, start] of starts.entries()) {
      for (const side of [0, 1]) {
        const lines = rows.slice(start, starts[at + 1]).flatMap((row) => sidesOf(row)[side] ?? []);
        const coloured = highlight(lines.map((line) => line.pieces.join("")));
        lines.forEach((line, index) => this.#colours.set(line, coloured[index] ?? []));
      }
    }
  }
}
