// Opens the command palette from anywhere, and lets what is on screen add to it. The app draws it.

import type { MenuItem } from "../kit/menu.svelte";
import { t } from "../kit/words";

type Source = () => MenuItem[] | false;

class Palette {
  open = $state(false);
  #sources: Source[] = [];

  /** For as long as the calling component is drawn. */
  offer(source: Source): void {
    $effect(() => {
      this.#sources.push(source);
      return () => void (this.#sources = this.#sources.filter((it) => it !== source));
    });
  }

  offered(): MenuItem[] {
    return this.#sources.flatMap((source) => source() || []);
  }
}

export const palette = new Palette();

/** Names the items of a menu where its title isn't seen. */
export function under<T extends MenuItem>(what: string, items: T[]): T[] {
  return items.map((it) => ({ ...it, label: t("choice", { what, name: it.label }) }));
}
