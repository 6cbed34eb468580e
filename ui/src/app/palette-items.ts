// What the palette offers: the table of actions, and what the tabs, projects and choices add to it.

import { Box, FileText } from "@lucide/svelte";
import { call } from "../ipc";
import type { MenuItem } from "../kit/menu.svelte";
import { iconOf } from "../kit/providers";
import { readable } from "../kit/readable";
import { t } from "../kit/words";
import { agents } from "../model/agents.svelte";
import { densities, languages, themes } from "../model/appearance";
import { palette, under } from "../model/palette.svelte";
import { newChat, newTerminal, select } from "../model/tabs";
import { threadItems } from "../model/thread-menu";
import { titleOf, workspace } from "../model/workspace.svelte";
import { ACTION_IDS, ACTIONS, itemOf } from "./actions";

export type PaletteItem = MenuItem & { keys?: string };

/** Only what can be done now. */
export function paletteItems(): PaletteItem[] {
  const { front, current } = workspace;
  const found = current.project ? (agents.survey?.agents.filter((it) => it.program) ?? []) : [];
  const anchor = document.querySelector(`[aria-label="${t("tab-actions")}"]`) ?? document.body;
  const inTable = [t("tab-left"), t("tab-right")];
  const own = front ? threadItems(anchor, front, true).flat() : [];

  const all: PaletteItem[] = [
    ...ACTION_IDS.filter((id) => id !== "palette").map((id) => ({
      ...itemOf(id),
      keys: ACTIONS[id].keys?.[0],
    })),
    ...palette.offered(),
    ...under(
      t("palette-this-tab"),
      own.filter((it) => !inTable.includes(it.label)),
    ),
    ...under(
      t("palette-tab"),
      current.tabs.map((tab, index) => ({
        label: titleOf(tab),
        icon: iconOf(tab),
        keys: index < 8 ? `Mod+${index + 1}` : undefined,
        run: () => select(tab),
      })),
    ),
    ...under(
      t("new-chat"),
      found.map(({ id, name }) => ({
        label: name,
        icon: iconOf({ agent: id, place: "chat" }),
        run: () => newChat(id),
      })),
    ),
    ...found
      .filter((it) => it.terminal)
      .map(({ id, name }) => ({
        label: t("new-agent-terminal", { agent: name }),
        icon: iconOf({ agent: id, place: "terminal" }),
        run: () => newTerminal(id),
      })),
    ...current.recent.map(({ name, path }) => ({
      label: t("project-choice", { name: readable(name) }),
      icon: Box,
      run: () => call("project.open", { path }),
    })),
    ...under(t("theme-label"), themes()),
    ...under(t("density-label"), densities()),
    ...under(t("language"), languages()),
    { label: t("settings-edit"), icon: FileText, run: () => call("settings.open_in_editor", {}) },
  ];
  return all.filter((it) => !it.disabled);
}

/** Without letter case or accents. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Those that hold every word typed. Any that begins with the first comes first. */
export function matching(items: PaletteItem[], query: string): PaletteItem[] {
  const words = plain(query).trim().split(/\s+/);
  const leads = ({ label }: PaletteItem): number => Number(plain(label).startsWith(words[0] ?? ""));
  return items
    .filter(({ label }) => words.every((word) => plain(label).includes(word)))
    .sort((a, b) => leads(b) - leads(a));
}
