// Puts the window in the language that the user or the system has chosen.

import { call, type Language, type Locale } from "../ipc";
import { catalogue, fetchCatalogue } from "../kit/catalogue.svelte";
import { agents } from "./agents.svelte";
import { Latest } from "./latest";
import { preferences } from "./preferences.svelte";

const latest = new Latest();
let spoken: Language | null | undefined;

/** With no choice, the system's. */
export async function speak(chosen: Language | null): Promise<void> {
  if (spoken === (spoken = chosen)) return;
  const load = async (): Promise<{ locale: Locale; sources: string[] }> => {
    const locale = await call("locale.get", { chosen });
    return { locale, sources: await fetchCatalogue(locale.language) };
  };
  await latest.take(load(), ({ locale, sources }) => {
    catalogue.use(locale, sources);
    document.documentElement.lang = locale.language;
  });
}

/** After a change, also asks again for what the core words, such as the built-in agent's name. */
export async function followLanguage(chosen: Language | null): Promise<void> {
  if (chosen === spoken) return;
  await speak(chosen);
  await preferences.written();
  // Reading the rules again makes each open thread show its state anew.
  await Promise.all([agents.refresh(), call("guard.reload_rules", {})]);
}
