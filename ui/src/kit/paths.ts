// Takes apart relative paths whose separator is `/`.

/** Returns the path's folder, which is "" at the top. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Returns the base names that more than one of the entries has. */
export function duplicateNames(entries: { path: string }[]): Set<string> {
  const seen = new Set<string>();
  const duplicates = new Set<string>();
  for (const { path } of entries) {
    const name = baseName(path);
    if (seen.has(name)) duplicates.add(name);
    seen.add(name);
  }
  return duplicates;
}
