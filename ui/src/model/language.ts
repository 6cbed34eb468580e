// Puts the window in the language that the user or the system has chosen.

import { call, type Language, type Locale } from "../ipc";
import { catalogue, fetchCatalogue } from "../kit/catalogue.svelte";
import { Latest } from "./latest";

const latest = new Latest();
let spoken: Language | null | undefined;

/** With no choice, the system's. */
export async function speak(chosen: Language | null): Promise<void> {
  if (spoken === (spoken = chosen)) return;
  const load = async (): Promise<{ locale: Locale; sources: string[] }> => {
    const locale = await call("locale", { chosen });
    return { locale, sources: await fetchCatalogue(locale.language) };
  };
  await latest.take(load(), ({ locale, sources }) => {
    catalogue.use(locale, sources);
    document.documentElement.lang = locale.language;
  });
}
