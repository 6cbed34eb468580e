// The keys that work anywhere in the window.

import { handleKey, isMac } from "../kit/keys";
import { workspace } from "../model/workspace.svelte";
import { layout } from "./layout.svelte";

export function onShortcut(event: KeyboardEvent): void {
  if (document.querySelector("[role=dialog], [role=menu]")) return;
  const control = isMac ? "Ctrl" : "Mod";
  handleKey(event, {
    "Mod+o": () => (layout.pickerOpen = true),
    "Mod+q": () => workspace.quit(),
    "Mod+t": () => workspace.newChat(),
    "Mod+w": () => workspace.close(workspace.current.selected),
    [`${control}+Tab`]: () => workspace.step(1),
    [`${control}+Shift+Tab`]: () => workspace.step(-1),
  });
}
