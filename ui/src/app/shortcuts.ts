// The keys that work anywhere in the window.

import { type Bindings, handleKey } from "../kit/keys";
import { selectAt } from "../model/tabs";
import { ACTION_IDS, type ActionId, ACTIONS, isAlwaysInReach, isModal, perform } from "./actions";

function bindingsOf(ids: ActionId[]): Bindings {
  return Object.fromEntries(
    ids.flatMap((id) => (ACTIONS[id].keys ?? []).map((keys) => [keys, () => perform(id)])),
  );
}

const OVER_A_DIALOG = bindingsOf(ACTION_IDS.filter(isAlwaysInReach));
const ALL: Bindings = {
  ...bindingsOf(ACTION_IDS),
  // 9 is the last tab, however many there are.
  ...Object.fromEntries(
    [0, 1, 2, 3, 4, 5, 6, 7, -1].map((index, key) => [`Mod+${key + 1}`, () => selectAt(index)]),
  ),
};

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
  if (!event.defaultPrevented) handleKey(event, isModal() ? OVER_A_DIALOG : ALL);
}
