// The keys that work anywhere in the window.

import { type Bindings, handleKey } from "../kit/keys";
import { selectTabAt } from "../widgets/threads/tab-actions";
import {
  ACTION_IDS,
  type ActionId,
  ACTIONS,
  isModalOpen,
  runAction,
  worksOverModal,
} from "./actions";

function bindingsOf(ids: ActionId[]): Bindings {
  return Object.fromEntries(
    ids.flatMap((id) => (ACTIONS[id].keys ?? []).map((keys) => [keys, () => runAction(id)])),
  );
}

const MODAL_BINDINGS = bindingsOf(ACTION_IDS.filter(worksOverModal));
const ALL_BINDINGS: Bindings = {
  ...bindingsOf(ACTION_IDS),
  // Mod+1 to Mod+8 select a tab by its place. Mod+9 selects the last one, however many there are.
  ...Object.fromEntries(
    [0, 1, 2, 3, 4, 5, 6, 7, -1].map((index, key) => [`Mod+${key + 1}`, () => selectTabAt(index)]),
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
  if (!event.defaultPrevented) handleKey(event, isModalOpen() ? MODAL_BINDINGS : ALL_BINDINGS);
}
