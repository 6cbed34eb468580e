// Sends requests to whichever window can serve them, since the chats can have a window of their
// own.

import { call, type Pair, type RecordId, type ThreadId, type Window } from "../ipc";
import type { AppPage } from "./pages.svelte";
import { preferences } from "./preferences.svelte";

/** What one window can ask of another, or of itself. */
export interface WindowRequests {
  describePages: () => Pair[];
  /** Resolves once the core has everything that was typed. */
  flush: () => Promise<void>;
  openFile: (path: string, line: number | null, heading?: string | null) => Promise<void>;
  /** Runs one of the actions in `app/actions.ts`, by its id. */
  perform: (action: string) => void;
  showPage: (page: AppPage) => void;
  showChanges: (thread: ThreadId, turn: RecordId, path: string | null) => void;
  revealThread: (thread: ThreadId) => void;
  showCard: (thread: ThreadId, position: number) => Promise<void>;
  /** Focuses the thread's composer as soon as that is on screen. */
  focusComposer: (thread: ThreadId) => void;
  addToDraft: (thread: ThreadId, text: string) => Promise<void>;
  showMessage: (thread: ThreadId, position: number, searchText: string) => Promise<void>;
}

interface RelayedMessage {
  id: string;
  /** Whether the chat window sent the message. Each window also receives its own. */
  fromChatWindow: boolean;
  /** The name of the request. A message without one is the reply to the request `id`. */
  name?: keyof WindowRequests;
  value?: unknown;
}

/** How long a request waits for its reply. The other window may be closing. */
const REPLY_TIMEOUT_MS = 1500;

class Windows {
  readonly isChatWindow: boolean = location.hash === "#chats";
  /** Whether the chats have a window of their own. */
  readonly isSplit: boolean = $derived(preferences.current.chat_window);
  /** Whether this window is the one that shows the chats. */
  readonly hasChats: boolean = $derived(this.isSplit === this.isChatWindow);
  /** This window's implementation of the requests, which `main.ts` sets. */
  handlers: WindowRequests | undefined;
  readonly #pendingReplies: Record<string, ((value: unknown) => void) | undefined> = {};

  /**
   * Runs a request in `window`. Returns undefined if that is the other window and it doesn't reply.
   */
  async request<Name extends keyof WindowRequests>(
    window: Window,
    name: Name,
    ...args: Parameters<WindowRequests[Name]>
  ): Promise<Awaited<ReturnType<WindowRequests[Name]>> | undefined> {
    const isLocal = window === "main" ? !this.isChatWindow : this.hasChats;
    const reply = isLocal ? this.#serve(name, args) : this.#relay(name, args);
    return (await reply) as Awaited<ReturnType<WindowRequests[Name]>> | undefined;
  }

  /** Brings `window` to the front, if it is the other window. */
  async raise(window: Window): Promise<void> {
    if (this.isSplit && this.isChatWindow !== (window === "chats"))
      await call("window.raise", { window });
  }

  /** Serves a request from the other window, or takes its reply to one of ours. */
  async handleRelayed(message: string): Promise<void> {
    const { id, fromChatWindow, name, value }: RelayedMessage = JSON.parse(message);
    if (fromChatWindow === this.isChatWindow) return;
    if (name) await this.#send({ id, value: await this.#serve(name, value as unknown[]) });
    else this.#pendingReplies[id]?.(value);
  }

  #serve(name: keyof WindowRequests, args: unknown[]): unknown {
    return (this.handlers?.[name] as ((...args: unknown[]) => unknown) | undefined)?.(...args);
  }

  #relay(name: keyof WindowRequests, value: unknown[]): Promise<unknown> {
    const id = String(Math.random());
    return new Promise((resolve) => {
      this.#pendingReplies[id] = resolve;
      setTimeout(resolve, REPLY_TIMEOUT_MS);
      void this.#send({ id, name, value });
    }).finally(() => Reflect.deleteProperty(this.#pendingReplies, id));
  }

  #send(message: Omit<RelayedMessage, "fromChatWindow">): Promise<unknown> {
    const relayed: RelayedMessage = { ...message, fromChatWindow: this.isChatWindow };
    return call("window.relay", { message: JSON.stringify(relayed) });
  }
}

export const windows = new Windows();
