// The tree's cursor and selection, and what the pointer and the keys do to them.

import { SvelteSet } from "svelte/reactivity";
import type { Bindings } from "../../kit/keys";
import { parentOf } from "../../kit/readable";
import type { ProjectFiles } from "../../model/files/project";
import { type Note, type Row, rowsOf } from "./rows";

const PAGE_ROWS = 15;
/** Letters typed within this time of each other spell one name. */
const TYPE_AHEAD_MS = 700;

export class Tree {
  readonly files: ProjectFiles;
  readonly rows: (Row | Note)[];
  readonly entries: Row[];
  /** The selected rows that show. */
  readonly chosen: Row[];
  /** The row that the keyboard is on. */
  cursor: string | null = $state(null);
  selected: ReadonlySet<string> = $state.raw(new SvelteSet());
  /** By touch: a tap adds to the selection, and opens nothing. */
  selecting = $state(false);

  /** Where a range begins. */
  #anchor: string | null = null;
  #typed = { text: "", at: 0 };

  constructor(files: ProjectFiles) {
    this.files = files;
    this.rows = $derived(rowsOf(files.folders.listings, files.folders.expanded));
    this.entries = $derived(this.rows.filter((row) => row.kind !== "note"));
    this.chosen = $derived(this.entries.filter((row) => this.selected.has(row.path)));
  }

  isOpen(row: Row): boolean | undefined {
    return row.kind === "folder" ? this.files.folders.expanded.has(row.path) : undefined;
  }

  /** What an action on `row` is about: the selection, if the row is part of it. */
  subjects(row: Row): Row[] {
    return this.selected.has(row.path) ? this.chosen : [row];
  }

  selectOnly(path: string | null): void {
    this.#select(path === null ? [] : [path]);
    [this.cursor, this.#anchor, this.selecting] = [path ?? this.cursor, path, false];
  }

  beginSelecting(path: string): void {
    this.selectOnly(path);
    this.selecting = true;
  }

  toggle({ path }: Row): void {
    const others = [...this.selected].filter((it) => it !== path);
    this.#select(this.selected.has(path) ? others : [...others, path]);
    this.cursor = this.#anchor = path;
  }

  extendTo(row: Row | undefined): void {
    if (!row) return;
    const end = this.entries.indexOf(row);
    const anchor = this.entries.findIndex((it) => it.path === (this.#anchor ??= this.cursor));
    const ends = [anchor < 0 ? end : anchor, end];
    this.#select(this.entries.slice(Math.min(...ends), Math.max(...ends) + 1).map((it) => it.path));
    this.cursor = row.path;
  }

  async activate(row: Row, keep = false): Promise<void> {
    this.selectOnly(row.path);
    if (row.kind === "file") await this.files.viewer.open(row.path, { keep });
    else await this.setOpen(row, !this.isOpen(row));
  }

  setOpen(row: Row, open: boolean): Promise<void> {
    return this.files.folders.setExpanded([row.path], open);
  }

  /** The keys of the ARIA tree pattern, on `row`. */
  keys(row: Row): Bindings {
    const [at, open] = [this.entries.indexOf(row), this.isOpen(row)];
    const near = (by: number): Row | undefined =>
      this.entries[Math.max(0, Math.min(this.entries.length - 1, at + by))];
    const go = (path: string | undefined): void => {
      if (path && this.selecting) this.cursor = path;
      else if (path) this.selectOnly(path);
    };
    const moves = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE_ROWS,
      PageUp: -PAGE_ROWS,
      Home: -Infinity,
      End: Infinity,
    };
    const siblings = (): string[] =>
      this.entries
        .filter((it) => it.kind === "folder" && parentOf(it.path) === parentOf(row.path))
        .map((it) => it.path);
    const expandSiblings = (): Promise<void> => this.files.folders.setExpanded(siblings(), true);
    const bindings: Bindings = {
      ArrowRight: () =>
        open === false
          ? this.setOpen(row, true)
          : near(1)?.depth === row.depth + 1 && go(near(1)?.path),
      ArrowLeft: () => (open ? this.setOpen(row, false) : go(parentOf(row.path))),
      Enter: () => this.activate(row, true),
      " ": this.#isTyping() ? undefined : () => this.toggle(row),
      "Mod+ ": () => this.toggle(row),
      "Mod+a": () => this.#select(this.entries.map((it) => it.path)),
      Escape: () => this.selectOnly(row.path),
      "*": expandSiblings,
      "Shift+*": expandSiblings,
    };
    for (const [key, by] of Object.entries(moves)) {
      bindings[key] = () => go(near(by)?.path);
      bindings[`Shift+${key}`] = () => this.extendTo(near(by));
      bindings[`Mod+${key}`] = () => (this.cursor = near(by)?.path ?? null);
    }
    return bindings;
  }

  /** Goes to the next row whose name begins with what is being typed. */
  typeAhead(row: Row, character: string): void {
    const text = (this.#isTyping() ? this.#typed.text : "") + character.toLowerCase();
    this.#typed = { text, at: performance.now() };
    const at = this.entries.indexOf(row);
    const next = (start: string, from: number): Row | undefined =>
      [...this.entries.slice(from), ...this.entries.slice(0, from)].find((it) =>
        it.name.toLowerCase().startsWith(start),
      );
    // The same letter again steps through the names that begin with it.
    const repeated = text.replaceAll(character.toLowerCase(), "") === "";
    const found =
      (text.length > 1 && next(text, at)) || (repeated && next(character.toLowerCase(), at + 1));
    if (found) this.selectOnly(found.path);
  }

  #isTyping(): boolean {
    return this.#typed.text !== "" && performance.now() - this.#typed.at < TYPE_AHEAD_MS;
  }

  #select(paths: string[]): void {
    this.selected = new SvelteSet(paths);
  }
}
