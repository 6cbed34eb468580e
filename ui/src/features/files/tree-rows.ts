// Flattens the expanded folders of a project into the rows of a tree.

import type { Listing, Located } from "../../ipc";
import { t } from "../../kit/i18n";

export interface EntryRow extends Located {
  name: string;
  depth: number;
  /** The row's position among its siblings, from 1. */
  position: number;
  siblingCount: number;
}

/**
 * A row that stands in for an expanded folder's entries, while those are loading, unreadable or
 * none.
 */
export interface NoteRow {
  path: string;
  kind: "note";
  depth: number;
  text: string;
  isError: boolean;
}

export function treeRowsOf(
  listings: ReadonlyMap<string, Listing | string>,
  expanded: ReadonlySet<string>,
): (EntryRow | NoteRow)[] {
  const rows: (EntryRow | NoteRow)[] = [];
  function addFolder(folder: string, depth: number): void {
    const listing = listings.get(folder);
    const names = typeof listing === "object" ? [...listing.folders, ...listing.files] : [];
    if (typeof listing !== "object" || names.length === 0) {
      const isError = typeof listing === "string";
      const placeholder = listing ? t("folder-empty") : t("loading");
      const text = isError ? listing : placeholder;
      rows.push({ path: `${folder}/`, kind: "note", depth, text, isError });
      return;
    }
    for (const [index, name] of names.entries()) {
      const path = folder ? `${folder}/${name}` : name;
      const kind = index < listing.folders.length ? "folder" : "file";
      rows.push({ path, name, kind, depth, position: index + 1, siblingCount: names.length });
      if (kind === "folder" && expanded.has(path)) addFolder(path, depth + 1);
    }
  }
  addFolder("", 0);
  return rows;
}
