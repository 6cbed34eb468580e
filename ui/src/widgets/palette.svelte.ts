// Opens the command palette from anywhere, and lets components add items to it. `app/` draws it.

import { t } from "../kit/i18n";
import type { MenuItem } from "../kit/menu.svelte";

/** Returns the items that a component offers, or false if it offers none at the moment. */
type ItemSource = () => MenuItem[] | false;

class Palette {
  open = $state(false);
  #sources: ItemSource[] = [];

  /** Adds a source of items for as long as the calling component is mounted. */
  register(source: ItemSource): void {
    $effect(() => {
      this.#sources.push(source);
      return () => {
        this.#sources = this.#sources.filter((other) => other !== source);
      };
    });
  }

  items(): MenuItem[] {
    return this.#sources.flatMap((source) => source() || []);
  }
}

export const palette = new Palette();

/**
 * Prefixes each item's label with `title`, for lists that don't show the title of the items' menu.
 */
export function withTitle<T extends MenuItem>(title: string, items: T[]): T[] {
  return items.map((item) => ({ ...item, label: t("choice", { what: title, name: item.label }) }));
}
