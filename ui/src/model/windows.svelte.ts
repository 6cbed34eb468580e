// The chats can have a window of their own. This asks for something of whichever window has it.

import { call, type Pair, type RecordId, type ThreadId, type Window } from "../ipc";
import type { OwnPage } from "./page.svelte";
import { preferences } from "./preferences.svelte";

export interface Requests {
  describePages: () => Pair[];
  /** Resolves once the core has everything that was typed. */
  written: () => Promise<void>;
  openFile: (path: string, line: number | null, heading?: string | null) => Promise<void>;
  /** One of the table of actions, by its id. */
  perform: (action: string) => void;
  showPage: (page: OwnPage) => void;
  showChanges: (thread: ThreadId, turn: RecordId, path: string | null) => void;
  revealThread: (thread: ThreadId) => void;
  showCard: (thread: ThreadId, position: number) => Promise<void>;
  /** Its message box gets the focus, as soon as that is on screen. */
  focusMessage: (thread: ThreadId) => void;
  addToDraft: (thread: ThreadId, text: string) => Promise<void>;
  showMessage: (thread: ThreadId, position: number, words: string) => Promise<void>;
}

interface Relayed {
  id: string;
  from: boolean;
  /** Without it, this is the answer. */
  name?: keyof Requests;
  value?: unknown;
}

/** The other window may be closing. */
const PATIENCE_MS = 1500;

class Windows {
  readonly isChatWindow: boolean = location.hash === "#chats";
  readonly split: boolean = $derived(preferences.current.chat_window);
  readonly hasChats: boolean = $derived(this.split === this.isChatWindow);
  /** The app sets it. */
  served: Requests | undefined;
  readonly #waiting: Record<string, ((value: unknown) => void) | undefined> = {};

  /** Gives undefined if the other window doesn't answer. */
  async ask<Name extends keyof Requests>(
    window: Window,
    name: Name,
    ...args: Parameters<Requests[Name]>
  ): Promise<Awaited<ReturnType<Requests[Name]>> | undefined> {
    const here = window === "main" ? !this.isChatWindow : this.hasChats;
    const answer = here ? this.#serve(name, args) : this.#relay(name, args);
    return (await answer) as Awaited<ReturnType<Requests[Name]>> | undefined;
  }

  /** Brings the window up if it is the other one. */
  async raise(window: Window): Promise<void> {
    if (this.split && this.isChatWindow !== (window === "chats"))
      await call("window.raise", { window });
  }

  async hear(message: string): Promise<void> {
    const { id, from, name, value }: Relayed = JSON.parse(message);
    if (from === this.isChatWindow) return;
    if (name) await this.#send({ id, value: await this.#serve(name, value as unknown[]) });
    else this.#waiting[id]?.(value);
  }

  #serve(name: keyof Requests, args: unknown[]): unknown {
    return (this.served?.[name] as ((...args: unknown[]) => unknown) | undefined)?.(...args);
  }

  #relay(name: keyof Requests, value: unknown[]): Promise<unknown> {
    const id = String(Math.random());
    return new Promise((resolve) => {
      this.#waiting[id] = resolve;
      setTimeout(resolve, PATIENCE_MS);
      void this.#send({ id, name, value });
    }).finally(() => Reflect.deleteProperty(this.#waiting, id));
  }

  #send(message: Omit<Relayed, "from">): Promise<unknown> {
    return call("window.relay", {
      message: JSON.stringify({ ...message, from: this.isChatWindow }),
    });
  }
}

export const windows = new Windows();
