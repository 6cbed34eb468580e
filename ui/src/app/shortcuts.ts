// The keys that work anywhere in the window.

import { call } from "../ipc";
import { handleKey, isMac } from "../kit/keys";
import { approvals } from "../model/approvals.svelte";
import { close, newChat, newTerminal, selectAt, shift, step } from "../model/tabs";
import { windows } from "../model/windows.svelte";
import { workspace } from "../model/workspace.svelte";

/** 9 is the last tab, however many there are. */
const BY_NUMBER = Object.fromEntries(
  [0, 1, 2, 3, 4, 5, 6, 7, -1].map((index, key) => [`Mod+${key + 1}`, () => selectAt(index)]),
);

export function onShortcut(event: KeyboardEvent): void {
  // WebKitGTK keeps an undo history for text fields, but binds no keys to it.
  if (event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement) {
    const redo = (): boolean => document.execCommand("redo");
    handleKey(event, {
      "Mod+z": () => document.execCommand("undo"),
      "Mod+Shift+z": redo,
      "Mod+y": redo,
    });
  }
  if (event.defaultPrevented || document.querySelector("[role=dialog], [role=menu]")) return;
  const closeFront = (): unknown => workspace.front && close(workspace.front);
  const control = isMac ? "Ctrl" : "Mod";
  handleKey(event, {
    "Mod+o": () => workspace.openFolder(),
    "Mod+p": () => windows.ask("main", "searchFiles", "names"),
    "Mod+Shift+f": () => windows.ask("main", "searchFiles", "contents"),
    "Mod+f": () => workspace.files?.viewer.document?.ask({ find: true }),
    "Mod+s": () => workspace.files?.viewer.document?.save(),
    "Mod+Shift+a": () => approvals.goToOldest(),
    "Mod+q": () => workspace.quit(),
    "Mod+t": () => newChat(),
    "Mod+Shift+t": () => call("reopen_tab", {}),
    "Mod+w": closeFront,
    "Mod+Shift+w": closeFront,
    [`${control}+\``]: () => newTerminal(),
    [`${control}+Tab`]: () => step(1),
    [`${control}+Shift+Tab`]: () => step(-1),
    "Mod+PageDown": () => step(1),
    "Mod+PageUp": () => step(-1),
    "Mod+Shift+PageDown": () => shift(workspace.current.selected, 1),
    "Mod+Shift+PageUp": () => shift(workspace.current.selected, -1),
    ...BY_NUMBER,
  });
}
