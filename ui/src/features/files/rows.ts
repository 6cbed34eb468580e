// The open folders of a project, flattened into the rows of a tree.

import type { Listing, Located } from "../../ipc";
import { t } from "../../kit/words";

export interface Row extends Located {
  name: string;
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

export function rowsOf(
  listings: ReadonlyMap<string, Listing | string>,
  expanded: ReadonlySet<string>,
): (Row | Note)[] {
  const rows: (Row | Note)[] = [];
  function add(folder: string, depth: number): void {
    const listing = listings.get(folder);
    const names = typeof listing === "object" ? [...listing.folders, ...listing.files] : [];
    if (typeof listing !== "object" || names.length === 0) {
      const problem = typeof listing === "string";
      const text = problem ? listing : listing ? t("folder-empty") : t("loading");
      rows.push({ path: `${folder}/`, kind: "note", depth, text, problem });
      return;
    }
    names.forEach((name, index) => {
      const [path, kind] = [
        folder ? `${folder}/${name}` : name,
        index < listing.folders.length ? "folder" : "file",
      ] as const;
      rows.push({ path, name, kind, depth, place: index + 1, siblings: names.length });
      if (kind === "folder" && expanded.has(path)) add(path, depth + 1);
    });
  }
  add("", 0);
  return rows;
}
