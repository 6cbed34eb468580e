// Sends requests to whichever window can serve them, since the chats can have a window of their
// own.

import { call, type ViewField, type ChangeRecordId, type ThreadId, type Window } from "../ipc";
import type { AppPage } from "./pages.svelte";
import { preferences } from "./preferences.svelte";

/** What one window can ask of another, or of itself. */
export interface WindowRequests {
  describePages: () => ViewField[];
  /** Resolves once the host has everything that was typed. */
  flush: () => Promise<void>;
  openFile: (path: string, line: number | null, heading?: string | null) => Promise<void>;
  /** Runs one of the actions in `app/actions.ts`, by its id. */
  perform: (action: string) => void;
  showPage: (page: AppPage) => void;
  showChanges: (thread: ThreadId, turn: ChangeRecordId, path: string | null) => void;
  revealThread: (thread: ThreadId) => void;
  showCard: (thread: ThreadId, position: number) => Promise<void>;
  showNetworkCard: (thread: ThreadId) => Promise<void>;
  /** Focuses the thread's composer as soon as that is on screen. */
  focusComposer: (thread: ThreadId) => void;
  addToDraft: (thread: ThreadId, text: string) => Promise<void>;
  showMessage: (thread: ThreadId, position: number, searchText: string) => Promise<void>;
}

/** A request as it crosses to the other window, in JSON that the host doesn't read. */
interface RequestMessage {
  name: keyof WindowRequests;
  args: unknown[];
}

/** The answer to a request. The object is needed because JSON has no undefined. */
interface AnswerMessage {
  value?: unknown;
}

class Windows {
  readonly isChatWindow: boolean = location.hash === "#chats";
  /** Whether the chats have a window of their own. */
  readonly isSplit: boolean = $derived(preferences.current.chat_window);
  /** Whether this window is the one that shows the chats. */
  readonly hasChats: boolean = $derived(this.isSplit === this.isChatWindow);
  /** This window's implementation of the requests, which `main.ts` sets. */
  handlers: WindowRequests | undefined;

  /**
   * Runs a request in `window`. Returns undefined if that is the other window and it is gone or hung.
   */
  async request<Name extends keyof WindowRequests>(
    window: Window,
    name: Name,
    ...args: Parameters<WindowRequests[Name]>
  ): Promise<Awaited<ReturnType<WindowRequests[Name]>> | undefined> {
    const isLocal = window === "main" ? !this.isChatWindow : this.hasChats;
    const reply = isLocal ? this.#serve(name, args) : this.#askOtherWindow({ name, args });
    return (await reply) as Awaited<ReturnType<WindowRequests[Name]>> | undefined;
  }

  /** Brings `window` to the front, if it is the other window. */
  async raise(window: Window): Promise<void> {
    if (this.isSplit && this.isChatWindow !== (window === "chats"))
      await call("window.raise", { window });
  }

  /** Serves a request from the other window, which gets an answer even if serving it fails. */
  async handleRequest(id: number, message: string): Promise<void> {
    const { name, args }: RequestMessage = JSON.parse(message);
    const answer: AnswerMessage = {};
    try {
      answer.value = await this.#serve(name, args);
    } finally {
      await call("window.respond", { id, answer: JSON.stringify(answer) });
    }
  }

  #serve(name: keyof WindowRequests, args: unknown[]): unknown {
    return (this.handlers?.[name] as ((...args: unknown[]) => unknown) | undefined)?.(...args);
  }

  async #askOtherWindow(request: RequestMessage): Promise<unknown> {
    const answer = await call("window.request", { message: JSON.stringify(request) });
    return answer === null ? undefined : (JSON.parse(answer) as AnswerMessage).value;
  }
}

export const windows = new Windows();
