// Which keys go to the program in a terminal. Nearly all do, Ctrl+W and Ctrl+P among them.

import type { Terminal } from "@xterm/xterm";
import { chord, handleKey, isMac } from "../../kit/keys";

const FOR_THE_APP =
  /^((Mod|Ctrl)\+(Shift\+)?(Tab|PageUp|PageDown|`)|Mod\+Shift\+[tfwpa=+]|Mod\+[0-9=+,-]|Shift\+F10|ContextMenu)$/;

export function takesKey(event: KeyboardEvent, terminal: Terminal): boolean {
  const keys = chord(event);
  // The webview pastes by itself.
  if (FOR_THE_APP.test(keys) || keys === "Mod+Shift+v") return false;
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
