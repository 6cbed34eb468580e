// Brings a search's matches up to date after some of their files have been read again.

import type { FileMatches } from "../../ipc";

/** Those of `paths` that have matches. */
export function listedAmong(matches: FileMatches[], paths: string[]): string[] {
  const wanted = new Set(paths);
  return matches.map((it) => it.path).filter((path) => wanted.has(path));
}

/** Each of the `reread` files gets what was `found` in it, and goes if that is nothing. */
export function withReread(
  matches: FileMatches[],
  reread: string[],
  found: FileMatches[],
): FileMatches[] {
  const stale = new Set(reread);
  const fresh = new Map(found.map((it) => [it.path, it]));
  return matches.flatMap((it) => (stale.has(it.path) ? (fresh.get(it.path) ?? []) : it));
}
