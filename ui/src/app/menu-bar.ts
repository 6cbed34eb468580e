// The menu bar of macOS: which actions go where, and what the system adds.

import type { Menu, MenuEntry, MenuRole } from "../ipc";
import { t } from "../kit/i18n";
import { splitChord } from "../kit/keys";
import { type ActionId, ACTIONS } from "./actions";

// prettier-ignore
const MENUS: Record<string, (ActionId | { role: MenuRole })[][]> = {
  app: [["settings", "agents", "models", "add-command"], [{ role: "services" }], [{ role: "hide" }, { role: "hide-others" }, { role: "show-all" }], ["quit"]],
  file: [["new-chat", "new-terminal", "new-worktree"], ["run"], ["open-folder", "new-file", "new-folder"], ["save", "commit"], ["close-tab", "reopen-tab"]],
  edit: [[{ role: "undo" }, { role: "redo" }], [{ role: "cut" }, { role: "copy" }, { role: "paste" }, { role: "select-all" }], ["find", "search-names", "search-text"]],
  view: [["palette"], ["files", "threads", "changes", "approvals"], ["refresh", "collapse"], ["zoom-in", "zoom-out", "zoom-reset"], ["spoken-terminals"], [{ role: "fullscreen" }]],
  chat: [["message", "stop", "oldest-card"], ["add-file", "eye", "tools", "undo-turn"]],
  window: [[{ role: "minimize" }, { role: "maximize" }], ["next-tab", "previous-tab", "tab-right", "tab-left"], ["move-chats"]],
  help: [["help"]],
};

function entryOf(id: ActionId | { role: MenuRole }): MenuEntry {
  if (typeof id !== "string") return { role: id.role, label: t("menu-role", id) };
  const { label, keys: [chord] = [] } = ACTIONS[id];
  const keys = chord ? splitChord(chord).join("+").replace("Mod", "CmdOrCtrl") : null;
  return { id, label: label(), keys };
}

export function menuBar(): Menu[] {
  return Object.entries(MENUS).map(([id, groups]) => ({
    id,
    title: t("menu", { id }),
    groups: groups.map((group) => group.map(entryOf)),
  }));
}
