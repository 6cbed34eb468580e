// The tree's cursor and selection, and what the pointer and the keys do to them.

import { SvelteSet } from "svelte/reactivity";
import type { Bindings } from "../../kit/keys";
import { parentOf } from "../../kit/paths";
import type { ProjectFiles } from "../../model/files/project-files";
import { type EntryRow, type NoteRow, treeRowsOf } from "./tree-rows";

const PAGE_ROWS = 15;
/** Letters typed within this time of each other spell one name. */
const TYPE_AHEAD_MS = 700;

export class TreeState {
  readonly files: ProjectFiles;
  readonly rows: (EntryRow | NoteRow)[];
  readonly entries: EntryRow[];
  /** The selected rows that are visible. */
  readonly selectedRows: EntryRow[];
  /** The path of the row that the keyboard is on. */
  cursor: string | null = $state(null);
  selected: ReadonlySet<string> = $state.raw(new SvelteSet());
  /** Whether selection mode is on, in which a tap adds to the selection and opens nothing. */
  selecting = $state(false);

  /** The path at which a range selection begins. */
  #anchor: string | null = null;
  #typed = { text: "", at: 0 };

  constructor(files: ProjectFiles) {
    this.files = files;
    this.rows = $derived(treeRowsOf(files.folders.listings, files.folders.expanded));
    this.entries = $derived(this.rows.filter((row) => row.kind !== "note"));
    this.selectedRows = $derived(this.entries.filter((row) => this.selected.has(row.path)));
  }

  isOpen(row: EntryRow): boolean | undefined {
    return row.kind === "folder" ? this.files.folders.expanded.has(row.path) : undefined;
  }

  /**
   * Returns the rows that an action on `row` applies to: the selection, if the row is part of it.
   */
  targetsOf(row: EntryRow): EntryRow[] {
    return this.selected.has(row.path) ? this.selectedRows : [row];
  }

  selectOnly(path: string | null): void {
    this.#select(path === null ? [] : [path]);
    this.cursor = path ?? this.cursor;
    this.#anchor = path;
    this.selecting = false;
  }

  beginSelecting(path: string): void {
    this.selectOnly(path);
    this.selecting = true;
  }

  toggle({ path }: EntryRow): void {
    const others = [...this.selected].filter((other) => other !== path);
    this.#select(this.selected.has(path) ? others : [...others, path]);
    this.cursor = path;
    this.#anchor = path;
  }

  extendTo(row: EntryRow | undefined): void {
    if (!row) return;
    const end = this.entries.indexOf(row);
    this.#anchor ??= this.cursor;
    const anchor = this.entries.findIndex((entry) => entry.path === this.#anchor);
    const ends = [anchor < 0 ? end : anchor, end];
    this.#select(
      this.entries.slice(Math.min(...ends), Math.max(...ends) + 1).map((entry) => entry.path),
    );
    this.cursor = row.path;
  }

  async activate(row: EntryRow, keep = false): Promise<void> {
    this.selectOnly(row.path);
    if (row.kind === "file") await this.files.viewer.open(row.path, { keep });
    else await this.setOpen(row, !this.isOpen(row));
  }

  setOpen(row: EntryRow, open: boolean): Promise<void> {
    return this.files.folders.setExpanded([row.path], open);
  }

  /** Returns the key bindings of the ARIA tree pattern, for the focused `row`. */
  keys(row: EntryRow): Bindings {
    const index = this.entries.indexOf(row);
    const open = this.isOpen(row);
    const rowAt = (offset: number): EntryRow | undefined =>
      this.entries[Math.max(0, Math.min(this.entries.length - 1, index + offset))];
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
        .filter((entry) => entry.kind === "folder" && parentOf(entry.path) === parentOf(row.path))
        .map((entry) => entry.path);
    const expandSiblings = (): Promise<void> => this.files.folders.setExpanded(siblings(), true);
    const bindings: Bindings = {
      ArrowRight: async () => {
        if (open === false) await this.setOpen(row, true);
        else if (rowAt(1)?.depth === row.depth + 1) go(rowAt(1)?.path);
      },
      ArrowLeft: () => (open ? this.setOpen(row, false) : go(parentOf(row.path))),
      Enter: () => this.activate(row, true),
      " ": this.#isTyping() ? undefined : () => this.toggle(row),
      "Mod+ ": () => this.toggle(row),
      "Mod+a": () => this.#select(this.entries.map((entry) => entry.path)),
      Escape: () => this.selectOnly(row.path),
      "*": expandSiblings,
      "Shift+*": expandSiblings,
    };
    for (const [key, offset] of Object.entries(moves)) {
      bindings[key] = () => go(rowAt(offset)?.path);
      bindings[`Shift+${key}`] = () => this.extendTo(rowAt(offset));
      bindings[`Mod+${key}`] = () => (this.cursor = rowAt(offset)?.path ?? null);
    }
    return bindings;
  }

  /** Goes to the next row whose name begins with what is being typed. */
  typeAhead(row: EntryRow, character: string): void {
    const text = (this.#isTyping() ? this.#typed.text : "") + character.toLowerCase();
    this.#typed = { text, at: performance.now() };
    const index = this.entries.indexOf(row);
    const next = (prefix: string, from: number): EntryRow | undefined =>
      [...this.entries.slice(from), ...this.entries.slice(0, from)].find((entry) =>
        entry.name.toLowerCase().startsWith(prefix),
      );
    // The same letter again steps through the names that begin with it.
    const repeated = text.replaceAll(character.toLowerCase(), "") === "";
    let found = text.length > 1 ? next(text, index) : undefined;
    if (!found && repeated) found = next(character.toLowerCase(), index + 1);
    if (found) this.selectOnly(found.path);
  }

  #isTyping(): boolean {
    return this.#typed.text !== "" && performance.now() - this.#typed.at < TYPE_AHEAD_MS;
  }

  #select(paths: string[]): void {
    this.selected = new SvelteSet(paths);
  }
}
