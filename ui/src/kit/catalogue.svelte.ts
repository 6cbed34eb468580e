// The Fluent messages of the language in use. The other languages are never fetched.

import { FluentBundle, FluentResource } from "@fluent/bundle";

const URLS_BY_FILE = import.meta.glob<string>("../../../locales/*/{ui,errors,risk}.ftl", {
  query: "?url",
  import: "default",
  eager: true,
});

export async function fetchCatalogue(language: string): Promise<string[]> {
  const files = Object.entries(URLS_BY_FILE).filter(([file]) => file.includes(`/${language}/`));
  return Promise.all(files.map(async ([, url]) => (await fetch(url)).text()));
}

class Catalogue {
  bundle: FluentBundle = $state.raw(new FluentBundle("en-US"));

  /** Replaces the messages, and so every text on screen. `locale` formats dates and numbers. */
  use(locale: string, sources: string[]): void {
    // Isolation marks would end up in accessible names and in copied paths.
    const bundle = new FluentBundle(locale, { useIsolating: false });
    for (const source of sources) bundle.addResource(new FluentResource(source));
    this.bundle = bundle;
  }
}

export const catalogue = new Catalogue();
