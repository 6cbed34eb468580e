// The keys that work anywhere in the window.

import { handleKey, isMac } from "../kit/keys";
import type { SearchMode } from "../model/files/search.svelte";
import { workspace } from "../model/workspace.svelte";
import { layout } from "./layout.svelte";

function search(mode: SearchMode): void {
  layout.showSide("files");
  workspace.files?.search.begin(mode);
}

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
  const control = isMac ? "Ctrl" : "Mod";
  handleKey(event, {
    "Mod+o": () => workspace.openFolder(),
    "Mod+p": () => search("names"),
    "Mod+Shift+f": () => search("contents"),
    "Mod+f": () => workspace.files?.viewer.document?.ask({ find: true }),
    "Mod+s": () => workspace.files?.viewer.document?.save(),
    "Mod+q": () => workspace.quit(),
    "Mod+t": () => workspace.newChat(),
    "Mod+w": () => workspace.close(workspace.current.selected),
    [`${control}+Tab`]: () => workspace.step(1),
    [`${control}+Shift+Tab`]: () => workspace.step(-1),
  });
}
