// What is on the screen, as the eye tells it: English pairs, which the core bounds and sends.

import { untrack } from "svelte";
import type { Attachment } from "svelte/attachments";
import { SvelteMap } from "svelte/reactivity";
import type { Pair } from "../ipc";
import { preferences } from "./preferences.svelte";
import { windows } from "./windows.svelte";

type Describe = () => Pair[];

class View {
  /** Changed in place: a teardown that read a `$state` would get its value from before the update. */
  readonly #details = new SvelteMap<Element, Describe>();

  /** For a detail that opens inside a page. The one opened last is told, while it is on screen. */
  detail(describe: Describe): Attachment {
    return (element) => {
      untrack(() => this.#details.set(element, describe));
      return () => void this.#details.delete(element);
    };
  }

  /** The screen at this moment, or null with the eye off. The pages are the main window's. */
  async take(): Promise<Pair[] | null> {
    if (!preferences.current.share_view) return null;
    const detail =
      [...this.#details].findLast(([element]) => !element.closest("[inert]"))?.[1]() ?? [];
    const pages = await windows.ask("main", "describePages");
    if (!pages) return null;
    const pairs = [...pages, ...detail];
    // A selection can end inside a character, and JSON can't carry half of one.
    return pairs.map((pair) => ({ ...pair, value: pair.value.toWellFormed() }));
  }
}

export const view = new View();
