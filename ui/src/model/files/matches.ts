// Brings a search's matches up to date after some of their files have been read again.

import type { FileMatches } from "../../ipc";

/** Returns those of `paths` that have matches. */
export function pathsWithMatches(matches: FileMatches[], paths: string[]): string[] {
  const wanted = new Set(paths);
  return matches.map((file) => file.path).filter((path) => wanted.has(path));
}

/**
 * Replaces the matches of each `reread` file with those `found` in it. A file with none is dropped.
 */
export function replaceMatches(
  matches: FileMatches[],
  reread: string[],
  found: FileMatches[],
): FileMatches[] {
  const stale = new Set(reread);
  const fresh = new Map(found.map((file) => [file.path, file]));
  return matches.flatMap((file) => (stale.has(file.path) ? (fresh.get(file.path) ?? []) : file));
}
