// The choices of theme, density, language and zoom, for the menu, the palette and the settings
// page.

import { Languages, Moon, Mouse, Pointer, Scaling, Sun, SunMoon } from "@lucide/svelte";
import type { Language, Preferences } from "../ipc";
import { locale, t } from "../kit/i18n";
import type { Icon } from "../kit/icon";
import type { MenuItem } from "../kit/menu.svelte";
import { LANGUAGES } from "../model/language";
import { preferences } from "../model/preferences.svelte";

const ZOOM_LEVELS = [50, 67, 80, 90, 100, 110, 125, 150, 175, 200];

function preferenceItem<Key extends keyof Preferences>(
  key: Key,
  value: Preferences[Key],
  label: string,
  icon?: Icon,
): MenuItem {
  const checked = preferences.current[key] === value;
  return { label, icon, checked, run: () => preferences.save({ [key]: value }) };
}

export function themeItems(): MenuItem[] {
  const options = [
    ["system", SunMoon],
    ["light", Sun],
    ["dark", Moon],
  ] as const;
  return options.map(([theme, icon]) =>
    preferenceItem("theme", theme, t("theme", { theme }), icon),
  );
}

export function densityItems(): MenuItem[] {
  const options = [
    ["automatic", Scaling],
    ["touch", Pointer],
    ["compact", Mouse],
  ] as const;
  return options.map(([density, icon]) =>
    preferenceItem("density", density, t("density", { density }), icon),
  );
}

export function languageItems(): MenuItem[] {
  const named = Object.entries(LANGUAGES) as [Language, string][];
  return [
    preferenceItem("language", null, t("language-system"), Languages),
    ...named.map(([tag, name]) => preferenceItem("language", tag, name, Languages)),
  ];
}

export function zoomItems(): MenuItem[] {
  const percent = new Intl.NumberFormat(locale(), { style: "percent" });
  return ZOOM_LEVELS.map((zoom) => preferenceItem("zoom", zoom, percent.format(zoom / 100)));
}

/** Zooms in or out by one level. */
export async function stepZoom(direction: "in" | "out"): Promise<void> {
  const current = preferences.current.zoom;
  const zoom =
    direction === "in"
      ? ZOOM_LEVELS.find((level) => level > current)
      : ZOOM_LEVELS.findLast((level) => level < current);
  if (zoom) await preferences.save({ zoom });
}
