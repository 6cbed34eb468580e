// Decides which keys go to the program in a terminal. Nearly all do, Ctrl+W and Ctrl+P among them.

import type { Terminal } from "@xterm/xterm";
import { chordOf, handleKey, isMac } from "../../kit/keys";

const APP_SHORTCUTS =
  /^((Mod|Ctrl)\+(Shift\+)?(Tab|PageUp|PageDown|`)|Mod\+Shift\+[tfwpa=+]|Mod\+[0-9=+,-]|Shift\+F10|ContextMenu)$/;

/** Handles the terminal's own shortcuts, and returns whether the key is left for the program. */
export function goesToProgram(event: KeyboardEvent, terminal: Terminal): boolean {
  const keys = chordOf(event);
  // The webview pastes by itself.
  if (APP_SHORTCUTS.test(keys) || keys === "Mod+Shift+v") return false;
  if (event.type !== "keydown") return true;

  const copy = async (): Promise<void> => {
    const text = terminal.getSelection();
    terminal.clearSelection();
    if (text) await navigator.clipboard.writeText(text);
  };
  return !handleKey(event, {
    "Mod+Shift+c": copy,
    "Mod+c": isMac || terminal.hasSelection() ? copy : undefined,
    // Tab belongs to the program, so the keyboard needs another way out.
    F6: () =>
      terminal.element
        ?.closest("[role=tabpanel]")
        ?.querySelector<HTMLElement>("footer button:enabled")
        ?.focus(),
  });
}
