// What this window shows of the sandboxes: whose dialog is open, and which news the user has closed.

import { SvelteSet } from "svelte/reactivity";
import type { ThreadId } from "../ipc";

class SandboxView {
  /** The thread whose sandbox the dialog shows, or null while it is closed. */
  dialogThread: ThreadId | null = $state(null);
  readonly #closed = new SvelteSet<string>();

  /** Hides news from a thread, each piece by its id or text. The dialog still lists it. */
  closeNews(thread: ThreadId, keys: (string | number)[]): void {
    for (const key of keys) this.#closed.add(`${thread} ${key}`);
  }

  isClosed(thread: ThreadId, key: string | number): boolean {
    return this.#closed.has(`${thread} ${key}`);
  }
}

export const sandboxView = new SandboxView();
