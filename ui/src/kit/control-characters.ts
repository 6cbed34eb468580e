// Makes visible the characters that would otherwise hide or reorder what the user reads.

const STRAY_BYTE = /\0[0-9a-f]{4}/g;
const HIDDEN = /[\p{Cc}\p{Bidi_Control}\u200b\u2028\u2029\ufeff]/gu;

function symbol(character: string): string {
  const code = character.charCodeAt(0);
  if (code < 0x20) return String.fromCharCode(0x2400 + code);
  return `‹U+${code.toString(16).toUpperCase().padStart(4, "0")}›`;
}

/** Prepares a path or a name for display on one line. The result must never be used as a path. */
export function displayName(path: string): string {
  return path.replace(STRAY_BYTE, "\ufffd").replace(HIDDEN, symbol);
}

/** Prepares a command or a diff for display, keeping its line breaks and tabs. */
export function displayText(text: string): string {
  return text.replace(HIDDEN, (character) =>
    character === "\n" || character === "\t" ? character : symbol(character),
  );
}
