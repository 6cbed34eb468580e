// The choices of how the window looks, for its menu, the palette and the settings page.

import { Languages, Moon, Mouse, Pointer, Scaling, Sun, SunMoon } from "@lucide/svelte";
import type { Language, Preferences } from "../ipc";
import { LANGUAGES } from "../kit/catalogue.svelte";
import type { Icon } from "../kit/icon";
import type { MenuItem } from "../kit/menu.svelte";
import { locale, t } from "../kit/words";
import { preferences } from "./preferences.svelte";

const ZOOMS = [50, 67, 80, 90, 100, 110, 125, 150, 175, 200];

function choice<Key extends keyof Preferences>(
  key: Key,
  value: Preferences[Key],
  label: string,
  icon?: Icon,
): MenuItem {
  const checked = preferences.current[key] === value;
  return { label, icon, checked, run: () => preferences.save({ [key]: value }) };
}

export function themes(): MenuItem[] {
  const all = [
    ["system", SunMoon],
    ["light", Sun],
    ["dark", Moon],
  ] as const;
  return all.map(([theme, icon]) => choice("theme", theme, t("theme", { theme }), icon));
}

export function densities(): MenuItem[] {
  const all = [
    ["automatic", Scaling],
    ["touch", Pointer],
    ["compact", Mouse],
  ] as const;
  return all.map(([density, icon]) => choice("density", density, t("density", { density }), icon));
}

export function languages(): MenuItem[] {
  const all = [[null, t("language-system")], ...Object.entries(LANGUAGES)];
  return (all as [Language | null, string][]).map(([tag, name]) =>
    choice("language", tag, name, Languages),
  );
}

export function zooms(): MenuItem[] {
  const percent = new Intl.NumberFormat(locale(), { style: "percent" });
  return ZOOMS.map((zoom) => choice("zoom", zoom, percent.format(zoom / 100)));
}

/** By one step. */
export async function zoom(way: "in" | "out"): Promise<void> {
  const now = preferences.current.zoom;
  const zoom = way === "in" ? ZOOMS.find((it) => it > now) : ZOOMS.findLast((it) => it < now);
  if (zoom) await preferences.save({ zoom });
}
