// One project's tree: which folders are open, what is in them, and the rows that makes.

import { SvelteMap, SvelteSet } from "svelte/reactivity";
import { call, type DirEntry, type EntryKind, type ProjectId } from "../../ipc";
import { describe, t } from "../../kit/words";

export interface Row {
  path: string;
  name: string;
  kind: EntryKind;
  depth: number;
  /** Its place among its siblings, from 1, and their number. */
  place: number;
  siblings: number;
}

/** Stands in for an open folder's contents: they are loading, unreadable or none. */
export interface Note {
  path: string;
  kind: "note";
  depth: number;
  text: string;
  problem: boolean;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export class Tree {
  readonly project: ProjectId;
  readonly expanded = new SvelteSet<string>();
  /** A folder's entries, or why it can't be read. */
  readonly listings = new SvelteMap<string, DirEntry[] | string>();
  /** The row that the keyboard is on. */
  cursor: string | null = $state(null);
  readonly rows: (Row | Note)[] = $derived(this.#rowsOf("", 0, []));

  constructor(project: ProjectId) {
    this.project = project;
  }

  async toggle(folder: string): Promise<void> {
    if (this.expanded.delete(folder)) return;
    this.expanded.add(folder);
    await this.#load(folder);
  }

  async refresh(): Promise<void> {
    await Promise.all(["", ...this.expanded].map((folder) => this.#load(folder)));
  }

  async #load(folder: string): Promise<void> {
    this.listings.set(
      folder,
      await call("list_folder", { project: this.project, folder }).catch(describe),
    );
  }

  #rowsOf(folder: string, depth: number, rows: (Row | Note)[]): (Row | Note)[] {
    const listing = this.listings.get(folder);
    if (!Array.isArray(listing) || listing.length === 0) {
      const problem = typeof listing === "string";
      const text = problem ? listing : listing ? t("folder-empty") : t("loading");
      rows.push({ path: `${folder}/`, kind: "note", depth, text, problem });
      return rows;
    }
    listing.forEach(({ name, kind }, index) => {
      const path = folder ? `${folder}/${name}` : name;
      rows.push({ path, name, kind, depth, place: index + 1, siblings: listing.length });
      if (kind === "folder" && this.expanded.has(path)) this.#rowsOf(path, depth + 1, rows);
    });
    return rows;
  }
}
