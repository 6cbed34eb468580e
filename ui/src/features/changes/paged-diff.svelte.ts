// One open diff. Its rows come from the host a page at a time, and are highlighted afterwards.

import { SvelteMap } from "svelte/reactivity";
import {
  call,
  type DiffLine,
  type DiffRow,
  type DiffShape,
  type Layout,
  PAGE_ROWS,
  type Scope,
} from "../../ipc";
import type { Span } from "../../kit/highlight";
import { baseName } from "../../kit/paths";

export function sidesOf(row: DiffRow): [DiffLine | null, DiffLine | null] {
  if (row.type === "hunk") return [null, null];
  return row.type === "same" ? [row.new, row.new] : [row.old, row.new];
}

export class PagedDiff {
  /** The indexes of the hunks that have been reverted. */
  reverted: number[] = $state.raw([]);
  readonly #pages = new SvelteMap<number, DiffRow[]>();
  readonly #requestedPages: boolean[] = [true];
  readonly #spans = new SvelteMap<DiffLine, Span[]>();

  private constructor(
    readonly id: string,
    readonly path: string,
    readonly layout: Layout,
    readonly shape: DiffShape,
  ) {}

  /** Opens a diff. Returns `known`, with the pages that it has loaded, if that is still current. */
  static async open(
    scope: Scope,
    path: string,
    layout: Layout,
    known?: PagedDiff,
  ): Promise<PagedDiff> {
    const { id, shape, rows, reverted } = await call("diff.open", { scope, path, layout });
    const isKnown = known?.id === id && JSON.stringify(known.layout) === JSON.stringify(layout);
    const diff = isKnown ? known : new PagedDiff(id, path, layout, shape);
    if (!isKnown) diff.#addPage(0, rows);
    diff.reverted = reverted;
    return diff;
  }

  get firstPage(): DiffRow[] {
    return this.#pages.get(0) ?? [];
  }

  /** Returns a row, or undefined until its page has loaded. Asking for the row loads the page. */
  row(index: number): DiffRow | undefined {
    const page = Math.floor(index / PAGE_ROWS);
    if (!this.#requestedPages[page]) {
      this.#requestedPages[page] = true;
      void call("diff.rows", { diff: this.id, layout: this.layout, page }).then((rows) =>
        this.#addPage(page, rows),
      );
    }
    return this.#pages.get(page)?.[index % PAGE_ROWS];
  }

  spansOf(line: DiffLine): Span[] | undefined {
    return this.#spans.get(line);
  }

  #addPage(page: number, rows: DiffRow[]): void {
    this.#pages.set(page, rows);
    void this.#highlightRows(rows);
  }

  /**
   * Highlights each side of each hunk alone, so that a string left open doesn't spill into the
   * next.
   */
  async #highlightRows(rows: DiffRow[]): Promise<void> {
    const { highlighterOf } = await import("../../kit/highlight");
    const highlight = await highlighterOf(baseName(this.path));
    if (!highlight) return;
    const starts = rows.flatMap((row, index) =>
      index === 0 || (row.type === "hunk" && !this.layout.whole) ? [index] : [],
    );
    for (const [hunk, start] of starts.entries()) {
      for (const side of [0, 1]) {
        const lines = rows
          .slice(start, starts[hunk + 1])
          .flatMap((row) => sidesOf(row)[side] ?? []);
        const highlighted = highlight(lines.map((line) => line.pieces.join("")));
        for (const [index, line] of lines.entries())
          this.#spans.set(line, highlighted[index] ?? []);
      }
    }
  }
}
