// Key bindings. All key handling goes through here, so that text entry always wins over a shortcut.

export const isMac: boolean = navigator.userAgent.includes("Mac");

/**
 * Names a key press as in `Mod+Shift+k`, where Mod is Cmd on macOS and Ctrl elsewhere. Returns ""
 * if the key is part of typing: during composition, or with AltGr.
 */
export function chordOf(event: KeyboardEvent): string {
  // WebKit ends the composition first, and marks the Enter that confirmed it only by this code.
  if (event.isComposing || event.keyCode === 229) return "";
  if (event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey)) return "";
  const modifiers = [
    (isMac ? event.metaKey : event.ctrlKey) && "Mod",
    (isMac ? event.ctrlKey : event.metaKey) && (isMac ? "Ctrl" : "Meta"),
    event.altKey && "Alt",
    event.shiftKey && "Shift",
  ];
  return [...modifiers.filter(Boolean), keyName(event)].join("+");
}

const PUNCTUATION_BY_CODE: Record<string, string> = { Period: ".", Comma: ",", Backquote: "`" };

function keyName({ key, code, ctrlKey, metaKey }: KeyboardEvent): string {
  // WebKitGTK reports Shift+Tab as "Unidentified".
  if (code === "Tab") return "Tab";
  // On a layout without Latin letters, a shortcut goes by the key's position.
  const byPosition = (ctrlKey || metaKey) && (key > "\u024f" || key === "Dead");
  if (byPosition && code.startsWith("Key")) return code.slice(3).toLowerCase();
  const symbol = byPosition && PUNCTUATION_BY_CODE[code];
  if (symbol) return symbol;
  // On some layouts, such as the French, the digits need Shift.
  if ((ctrlKey || metaKey) && code.startsWith("Digit") && !/^[-+=]$/.test(key))
    return code.slice(5);
  return key.length === 1 ? key.toLowerCase() : key;
}

const MAC_SYMBOLS: Record<string, string> = { Ctrl: "⌃", Alt: "⌥", Shift: "⇧", Mod: "⌘" };

/** Splits a chord into its modifiers, followed by its key. */
export function splitChord(chord: string): string[] {
  return chord.split(/\+(?!$)/).map((part) => (part.length === 1 ? part.toUpperCase() : part));
}

/** Formats a chord as this operating system writes it. */
export function formatChord(chord: string): string {
  const parts = splitChord(chord);
  if (!isMac) return parts.join("+").replace("Mod", "Ctrl");
  const modifiers = Object.entries(MAC_SYMBOLS).filter(([name]) => parts.includes(name));
  return modifiers.map(([, symbol]) => symbol).join("") + parts.at(-1);
}

export type Bindings = Record<string, (() => unknown) | undefined>;

/** Runs the binding for this key in place of the key's default. Returns whether there was one. */
export function handleKey(event: KeyboardEvent, bindings: Bindings): boolean {
  const binding = bindings[chordOf(event)];
  if (!binding) return false;
  event.preventDefault();
  event.stopPropagation();
  binding();
  return true;
}

/**
 * Returns the bindings that move a list's cursor from `index`. `move` must keep it within the list.
 */
export function cursorKeys(index: number, move: (to: number) => unknown): Bindings {
  const by = (rows: number) => (): unknown => move(index + rows);
  return { ArrowDown: by(1), ArrowUp: by(-1), PageDown: by(10), PageUp: by(-10) };
}
