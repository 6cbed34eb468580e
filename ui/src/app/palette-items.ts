// The palette's items: the table of actions, and what the tabs, projects and preferences add to it.

import { Box, FileText } from "@lucide/svelte";
import { call } from "../ipc";
import { displayName } from "../kit/control-characters";
import { t } from "../kit/i18n";
import type { MenuItem } from "../kit/menu.svelte";
import { agents } from "../model/agents.svelte";
import { titleOf } from "../model/thread-status";
import { workspace } from "../model/workspace.svelte";
import { densityItems, languageItems, themeItems } from "../widgets/appearance-items";
import { palette, withTitle } from "../widgets/palette.svelte";
import { newChat, newTerminal, selectThread } from "../widgets/threads/tab-actions";
import { threadIcon } from "../widgets/threads/thread-icon";
import { threadItems } from "../widgets/threads/thread-menu";
import { ACTION_IDS, actionItem, ACTIONS } from "./actions";

export type PaletteItem = MenuItem & { keys?: string };

/** Lists the items that are available at this moment. */
export function paletteItems(): PaletteItem[] {
  const { activeTab, current } = workspace;
  const installedAgents = current.project
    ? (agents.survey?.agents.filter((agent) => agent.program) ?? [])
    : [];
  const anchor = document.querySelector(`[aria-label="${t("tab-actions")}"]`) ?? document.body;
  const labelsInTable = [t("tab-left"), t("tab-right")];
  const tabItems = activeTab ? threadItems(anchor, activeTab, true).flat() : [];

  const all: PaletteItem[] = [
    ...ACTION_IDS.filter((id) => id !== "palette").map((id) => ({
      ...actionItem(id),
      keys: ACTIONS[id].keys?.[0],
    })),
    ...palette.items(),
    ...withTitle(
      t("palette-this-tab"),
      tabItems.filter((item) => !labelsInTable.includes(item.label)),
    ),
    ...withTitle(
      t("palette-tab"),
      current.tabs.map((tab, index) => ({
        label: titleOf(tab),
        icon: threadIcon(tab),
        keys: index < 8 ? `Mod+${index + 1}` : undefined,
        run: () => selectThread(tab),
      })),
    ),
    ...withTitle(
      t("new-chat"),
      installedAgents.map(({ id, name }) => ({
        label: name,
        icon: threadIcon({ agent: id, place: "chat" }),
        run: () => newChat(id),
      })),
    ),
    ...installedAgents
      .filter((agent) => agent.terminal)
      .map(({ id, name }) => ({
        label: t("new-agent-terminal", { agent: name }),
        icon: threadIcon({ agent: id, place: "terminal" }),
        run: () => newTerminal(id),
      })),
    ...current.recent.map(({ name, path }) => ({
      label: t("project-choice", { name: displayName(name) }),
      icon: Box,
      run: () => call("project.open", { path }),
    })),
    ...withTitle(t("theme-label"), themeItems()),
    ...withTitle(t("density-label"), densityItems()),
    ...withTitle(t("language"), languageItems()),
    { label: t("settings-edit"), icon: FileText, run: () => call("settings.open_in_editor", {}) },
  ];
  return all.filter((item) => !item.disabled);
}

/** Removes letter case and accents. */
function normalize(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Returns the items that contain every word of the query. Those that start with the first word
 * lead.
 */
export function filterItems(items: PaletteItem[], query: string): PaletteItem[] {
  const words = normalize(query).trim().split(/\s+/);
  const startsWithQuery = ({ label }: PaletteItem): number =>
    Number(normalize(label).startsWith(words[0] ?? ""));
  return items
    .filter(({ label }) => words.every((word) => normalize(label).includes(word)))
    .sort((a, b) => startsWithQuery(b) - startsWithQuery(a));
}
