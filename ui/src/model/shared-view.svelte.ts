// Describes the screen for the agent, as English label-value pairs that the host bounds and sends.

import { untrack } from "svelte";
import type { Attachment } from "svelte/attachments";
import { SvelteMap } from "svelte/reactivity";
import type { ViewField } from "../ipc";
import { preferences } from "./preferences.svelte";
import { windows } from "./windows.svelte";

type Describe = () => ViewField[];

class SharedView {
  /**
   * The open details. A map and not `$state`, which a teardown would read from before the update.
   */
  readonly #details = new SvelteMap<Element, Describe>();

  /**
   * Registers a detail that opens inside a page. Only the last one opened and still on screen is
   * shared.
   */
  registerDetail(describe: Describe): Attachment {
    return (element) => {
      untrack(() => this.#details.set(element, describe));
      return () => {
        this.#details.delete(element);
      };
    };
  }

  /** Describes the screen at this moment, or returns null if view sharing is off. */
  async capture(): Promise<ViewField[] | null> {
    if (!preferences.current.share_view) return null;
    const onScreen = [...this.#details].filter(([element]) => !element.closest("[inert]"));
    const describeDetail = onScreen.at(-1)?.[1];
    const detail = describeDetail?.() ?? [];
    const pages = await windows.request("main", "describePages");
    if (!pages) return null;
    const pairs = [...pages, ...detail];
    // A selection can end inside a character, and JSON can't carry half of one.
    return pairs.map((pair) => ({ ...pair, value: pair.value.toWellFormed() }));
  }
}

export const sharedView = new SharedView();
