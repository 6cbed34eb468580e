// The catalogue of the one language in use. The others are never fetched.

import { FluentBundle, FluentResource } from "@fluent/bundle";
import type { Language, Locale } from "../ipc";

/** Each in itself, so that it can be found from any other. */
export const LANGUAGES: Record<Language, string> = {
  "en-US": "English",
  es: "Español",
  ru: "Русский",
  "zh-CN": "简体中文",
};

const ADDRESSES = import.meta.glob<string>("../../../locales/*/{ui,errors,risk}.ftl", {
  query: "?url",
  import: "default",
  eager: true,
});

export async function fetchCatalogue(language: Language): Promise<string[]> {
  const own = Object.entries(ADDRESSES).filter(([file]) => file.includes(`/${language}/`));
  return Promise.all(own.map(async ([, address]) => (await fetch(address)).text()));
}

class Catalogue {
  bundle: FluentBundle = $state.raw(new FluentBundle("en-US"));

  /** Whatever is on screen is worded again. */
  use({ formats }: Locale, sources: string[]): void {
    // Isolation marks would end up in accessible names and in copied paths.
    const bundle = new FluentBundle(formats, { useIsolating: false });
    for (const source of sources) bundle.addResource(new FluentResource(source));
    this.bundle = bundle;
  }
}

export const catalogue = new Catalogue();
