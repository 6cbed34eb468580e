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
  if (document.querySelector("[role=dialog], [role=menu]")) return;
  const control = isMac ? "Ctrl" : "Mod";
  handleKey(event, {
    "Mod+o": () => workspace.openFolder(),
    "Mod+p": () => search("names"),
    "Mod+Shift+f": () => search("contents"),
    "Mod+s": () => workspace.files?.viewer.document?.save(),
    "Mod+q": () => workspace.quit(),
    "Mod+t": () => workspace.newChat(),
    "Mod+w": () => workspace.close(workspace.current.selected),
    [`${control}+Tab`]: () => workspace.step(1),
    [`${control}+Shift+Tab`]: () => workspace.step(-1),
  });
}
