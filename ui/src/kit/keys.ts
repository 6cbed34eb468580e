// The one guard for key handling: text entry always wins over a shortcut.

export const isMac: boolean = navigator.userAgent.includes("Mac");

/**
 * The key as `Mod+Shift+k`, where Mod is Cmd on macOS and Ctrl elsewhere. It is empty when the key
 * is part of typing: during composition, or with AltGr.
 */
export function chord(event: KeyboardEvent): string {
  // WebKit ends the composition first, and marks the Enter that confirmed it only by this code.
  if (event.isComposing || event.keyCode === 229) return "";
  if (event.getModifierState("AltGraph") || (event.ctrlKey && event.altKey)) return "";
  const held = [
    (isMac ? event.metaKey : event.ctrlKey) && "Mod",
    (isMac ? event.ctrlKey : event.metaKey) && (isMac ? "Ctrl" : "Meta"),
    event.altKey && "Alt",
    event.shiftKey && "Shift",
  ];
  return [...held.filter(Boolean), keyName(event)].join("+");
}

const SIGNS: Record<string, string> = { Period: ".", Comma: ",", Backquote: "`" };

function keyName({ key, code, ctrlKey, metaKey }: KeyboardEvent): string {
  // WebKitGTK reports Shift+Tab as "Unidentified".
  if (code === "Tab") return "Tab";
  // On a layout without Latin letters, a shortcut goes by the key's position.
  const byPosition = (ctrlKey || metaKey) && (key > "\u024f" || key === "Dead");
  if (byPosition && code.startsWith("Key")) return code.slice(3).toLowerCase();
  const sign = byPosition && SIGNS[code];
  if (sign) return sign;
  // On some layouts, such as the French, the digits need Shift.
  if ((ctrlKey || metaKey) && code.startsWith("Digit") && !/^[-+=]$/.test(key))
    return code.slice(5);
  return key.length === 1 ? key.toLowerCase() : key;
}

const MAC_SIGNS: Record<string, string> = { Ctrl: "⌃", Alt: "⌥", Shift: "⇧", Mod: "⌘" };

/** The modifiers of a chord, and last its key. */
export function partsOf(chord: string): string[] {
  return chord.split(/\+(?!$)/).map((part) => (part.length === 1 ? part.toUpperCase() : part));
}

/** A chord as this system writes it. */
export function written(chord: string): string {
  const parts = partsOf(chord);
  if (!isMac) return parts.join("+").replace("Mod", "Ctrl");
  const held = Object.entries(MAC_SIGNS).filter(([name]) => parts.includes(name));
  return held.map(([, sign]) => sign).join("") + parts.at(-1);
}

export type Bindings = Record<string, (() => unknown) | undefined>;

/** Runs the binding for this key, if there is one, in place of whatever else the key would do. */
export function handleKey(event: KeyboardEvent, bindings: Bindings): boolean {
  const binding = bindings[chord(event)];
  if (!binding) return false;
  event.preventDefault();
  event.stopPropagation();
  binding();
  return true;
}

/** The keys that move a list's cursor from `at`. `move` keeps it within the list. */
export function cursorKeys(at: number, move: (to: number) => unknown): Bindings {
  const by = (rows: number) => (): unknown => move(at + rows);
  return { ArrowDown: by(1), ArrowUp: by(-1), PageDown: by(10), PageUp: by(-10) };
}
