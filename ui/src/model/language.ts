// Switches the window to the language that the user or the system has chosen.

import { call, type Language, type Locale } from "../ipc";
import { catalogue, fetchCatalogue } from "../kit/catalogue.svelte";
import { agents } from "./agents.svelte";
import { LatestRequest } from "./latest-request";
import { preferences } from "./preferences.svelte";

/** Each language's name in that language, so that a user can find it whichever one is in use. */
export const LANGUAGES: Record<Language, string> = {
  "en-US": "English",
  es: "Español",
  ru: "Русский",
  "zh-CN": "简体中文",
};

const latest = new LatestRequest();
/** The language that was last asked for. It is undefined before the first call. */
let requested: Language | null | undefined;

/** Loads a language's messages and shows them. Null stands for the system's language. */
export async function loadLanguage(language: Language | null): Promise<void> {
  if (language === requested) return;
  requested = language;
  await latest.track(fetchLocale(language), ({ locale, sources }) => {
    catalogue.use(locale.formats, sources);
    document.documentElement.lang = locale.language;
  });
}

/** Loads a language, then refetches the text that the host words, such as the built-in agent's name. */
export async function switchLanguage(language: Language | null): Promise<void> {
  if (language === requested) return;
  await loadLanguage(language);
  await preferences.flush();
  // Reloading the rules makes each open thread emit its state again, in the new language.
  await Promise.all([agents.refresh(), call("guard.reload_rules", {})]);
}

async function fetchLocale(
  chosen: Language | null,
): Promise<{ locale: Locale; sources: string[] }> {
  const locale = await call("locale.get", { chosen });
  return { locale, sources: await fetchCatalogue(locale.language) };
}
