// Which of the app's own pages, such as Settings or a diff, is open in the viewer's place.

import type { ProcessId, Scope, ThreadId } from "../ipc";
import { windows } from "./windows.svelte";

export type AppPage =
  // `signIn` is the id of an agent whose login a chat has found expired.
  | { type: "agents"; signIn?: string | null }
  | { type: "models" }
  | { type: "settings" }
  | { type: "help" }
  | { type: "tools"; thread: ThreadId }
  | { type: "log"; thread: ThreadId; title: string }
  | { type: "process"; process: ProcessId }
  | { type: "diff"; scope: Scope; path: string };

class Pages {
  /** The open page. Only the main window ever has one. */
  current: AppPage | null = $state.raw(null);

  show(page: AppPage): Promise<void> {
    return windows.request("main", "showPage", page);
  }

  /** Closes the open page if it shows something of one of `threads`. */
  closeIfAbout(threads: ThreadId[]): void {
    const subject = this.current?.type === "diff" ? this.current.scope : this.current;
    const thread = subject && "thread" in subject ? subject.thread : null;
    if (thread && threads.includes(thread)) this.current = null;
  }
}

export const pages = new Pages();
