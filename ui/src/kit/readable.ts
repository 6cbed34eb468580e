// Makes visible the characters that would otherwise hide or reorder what the user reads.

const STRAY_BYTE = /\0[0-9a-f]{4}/g;
const HIDDEN = /[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\ufeff]/gu;

function symbol(character: string): string {
  const code = character.charCodeAt(0);
  if (code < 0x20) return String.fromCharCode(0x2400 + code);
  return `‹U+${code.toString(16).toUpperCase().padStart(4, "0")}›`;
}

/** A path or a name from the core, on one line. Never turned back into a path. */
export function readable(path: string): string {
  return path.replace(STRAY_BYTE, "\ufffd").replace(HIDDEN, symbol);
}

/** A command or a diff, with its line breaks and tabs. */
export function revealed(text: string): string {
  return text.replace(HIDDEN, (it) => (it === "\n" || it === "\t" ? it : symbol(it)));
}

/** Of a path in a project. Empty at the top. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function lastName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The names that more than one of these paths end in. */
export function sharedNames(entries: { path: string }[]): Set<string> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const name of entries.map((it) => lastName(it.path)))
    (seen.has(name) ? shared : seen).add(name);
  return shared;
}
