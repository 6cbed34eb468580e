// The page of the app's own that stands in the viewer's place, if any.

import type { Problem, Scope, ThreadId } from "../ipc";
import { windows } from "./windows.svelte";

export type OwnPage =
  | { type: "agents"; /** A chat has found its login expired. */ signIn?: string | null }
  | { type: "models" }
  | { type: "settings" }
  | { type: "help" }
  | { type: "tools"; thread: ThreadId }
  | { type: "log"; thread: ThreadId; title: string }
  | { type: "diff"; scope: Scope; path: string };

class Pages {
  /** Only the main window has one. */
  current: OwnPage | null = $state.raw(null);

  show(page: OwnPage): Promise<void> {
    return windows.ask("main", "showPage", page);
  }
}

export const pages = new Pages();

/** The page of the built-in agent's models has the cure. */
export const isAboutModel = ({ code }: Problem): boolean =>
  /^(keychain|model)-(?!cut-off)/.test(code);
