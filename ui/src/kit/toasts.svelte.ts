// Short notices. They take room of their own in the layout, and so cover nothing.

import { untrack } from "svelte";
import { SvelteSet } from "svelte/reactivity";
import { codeOf, describe } from "./words";

export interface Toast {
  text: string;
  /** A problem stays until the user has had time to read it, or its cause has gone. */
  problem: boolean;
  /** What it tells of. It is worded anew when the language changes. */
  failure?: unknown;
  /** It tells of a state and not of an event, so time doesn't end it. */
  lasting?: boolean;
  /** It shows only in this chat. */
  chat?: string;
  /** A sign of work in progress stays until that is over. */
  working?: boolean;
  cancel?: () => void;
  /** With it, the toast stays for longer. */
  action?: { label: string; run: () => unknown };
}

/** Where toasts can be drawn. The last of these that is on screen gets those of no one chat. */
const PLACES = ["window", "pane", "chat"] as const;

/** A dialog gets the toasts that come while it is open, since it lies over every other place. */
export interface Outlet {
  place: (typeof PLACES)[number] | "dialog";
}

const CONFIRMATION_MS = 3000;
const NOTICEABLE_MS = 300;
const MOST = 3;

class Toasts {
  shown: Toast[] = $state.raw([]);
  /** For screen readers only. An object, so that the same words can be said twice. */
  spoken: { text: string } = $state.raw({ text: "" });
  /** Changed in place: a teardown that read a `$state` would get its value from before the update. */
  readonly #outlets = new SvelteSet<Outlet>();
  readonly #dialogs = new WeakMap<Toast, Outlet>();

  add(toast: Toast): void {
    const dialog = [...this.#outlets].findLast((outlet) => outlet.place === "dialog");
    if (dialog) this.#dialogs.set(toast, dialog);
    const apart = this.shown.filter((it) => it.chat !== toast.chat);
    const beside = this.shown.filter(
      (it) => it.chat === toast.chat && (it.working || (it.problem && it.text !== toast.text)),
    );
    this.shown = [...apart, ...[...beside, toast].slice(-MOST)];
    if (!toast.problem && !toast.working)
      setTimeout(() => this.dismiss(toast), CONFIRMATION_MS * (toast.action ? 4 : 1));
  }

  dismiss(toast: Toast): void {
    this.shown = this.shown.filter((it) => it !== toast);
  }

  /** All of a chat's problems, or those for which `isOver` says so. */
  dismissOfChat(chat: string, isOver: (failure: unknown) => boolean = () => true): void {
    for (const toast of this.shown)
      if (toast.chat === chat && isOver(toast.failure)) this.dismiss(toast);
  }

  /** It can be drawn in until the result is called. */
  open(outlet: Outlet): () => void {
    untrack(() => this.#outlets.add(outlet));
    return () => void this.#outlets.delete(outlet);
  }

  /** For a toast that belongs to no chat. */
  outletOf(toast: Toast): Outlet | undefined {
    const dialog = this.#dialogs.get(toast);
    const outlets = [...this.#outlets];
    if (dialog && outlets.includes(dialog)) return dialog;
    return PLACES.flatMap((place) => outlets.filter((it) => it.place === place)).at(-1);
  }
}

export const toasts = new Toasts();

const chatsOfFailures = new WeakMap<object, string>();

/** Gives `failure` back. If it is reported, that happens in `chat`. */
export function blameChat(chat: string, failure: unknown): unknown {
  if (failure instanceof Object) chatsOfFailures.set(failure, chat);
  return failure;
}

export function notify(text: string): void {
  toasts.add({ text, problem: false });
}

export function report(failure: unknown): void {
  const problem = codeOf(failure) !== "cancelled";
  const chat = chatsOfFailures.get(Object(failure));
  toasts.add({ text: describe(failure), problem, failure, chat });
}

/** If `work` takes a noticeable time, says so, and offers `cancel`. */
export async function withProgress<T>(
  text: string,
  work: Promise<T>,
  cancel?: () => void,
): Promise<T> {
  const toast = { text, problem: false, working: true, cancel };
  const timer = setTimeout(() => toasts.add(toast), NOTICEABLE_MS);
  return work.finally(() => {
    clearTimeout(timer);
    toasts.dismiss(toast);
  });
}

export function announce(text: string): void {
  toasts.spoken = { text };
}
