// Toasts, and announcements for screen readers. Toasts take room in the layout, and so cover
// nothing.

import { untrack } from "svelte";
import { SvelteSet } from "svelte/reactivity";
import { errorCode, errorMessage } from "./i18n";

export interface Toast {
  text: string;
  /**
   * Whether the toast reports an error. It then stays until it could be read, or its cause has
   * gone.
   */
  isError: boolean;
  /** The error that the toast reports, which is worded again when the language changes. */
  error?: unknown;
  /** Whether the toast reports a state and not an event, so that it doesn't expire. */
  persistent?: boolean;
  /** The id of the one chat in which the toast shows. */
  chat?: string;
  /** Whether the toast stands for work in progress. It then stays until that work is over. */
  inProgress?: boolean;
  cancel?: () => void;
  /** A button on the toast, which also makes it stay longer. */
  action?: { label: string; run: () => unknown };
}

/** The places for toasts that belong to no chat. The last of these that is on screen gets them. */
const PLACES = ["window", "pane", "chat"] as const;

/**
 * A place that draws toasts. A dialog covers all others, so it gets those that come while it is
 * open.
 */
export interface Outlet {
  place: (typeof PLACES)[number] | "dialog";
}

const CONFIRMATION_MS = 3000;
const NOTICEABLE_MS = 300;
const MAX_TOASTS = 3;

class ToastState {
  shown: Toast[] = $state.raw([]);
  /**
   * The latest announcement for screen readers. It is an object so that a text can be said twice.
   */
  announcement: { text: string } = $state.raw({ text: "" });
  /**
   * The mounted outlets. A set and not `$state`, which a teardown would read from before the
   * update.
   */
  readonly #outlets = new SvelteSet<Outlet>();
  readonly #dialogs = new WeakMap<Toast, Outlet>();

  /** Shows a toast. It replaces its chat's confirmations, and an error with the same text. */
  add(toast: Toast): void {
    const dialog = [...this.#outlets].findLast((outlet) => outlet.place === "dialog");
    if (dialog) this.#dialogs.set(toast, dialog);
    const ofOtherChats = this.shown.filter((other) => other.chat !== toast.chat);
    const kept = this.shown.filter(
      (other) =>
        other.chat === toast.chat &&
        (other.inProgress || (other.isError && other.text !== toast.text)),
    );
    this.shown = [...ofOtherChats, ...[...kept, toast].slice(-MAX_TOASTS)];
    if (!toast.isError && !toast.inProgress)
      setTimeout(() => this.dismiss(toast), CONFIRMATION_MS * (toast.action ? 4 : 1));
  }

  dismiss(toast: Toast): void {
    this.shown = this.shown.filter((other) => other !== toast);
  }

  /** Dismisses a chat's toasts: all of them, or those whose error `isResolved` accepts. */
  dismissInChat(chat: string, isResolved: (error: unknown) => boolean = () => true): void {
    for (const toast of this.shown)
      if (toast.chat === chat && isResolved(toast.error)) this.dismiss(toast);
  }

  /** Registers an outlet until the returned function is called. */
  registerOutlet(outlet: Outlet): () => void {
    untrack(() => this.#outlets.add(outlet));
    return () => {
      this.#outlets.delete(outlet);
    };
  }

  /** Returns the outlet that draws a toast which belongs to no chat. */
  outletOf(toast: Toast): Outlet | undefined {
    const dialog = this.#dialogs.get(toast);
    const outlets = [...this.#outlets];
    if (dialog && outlets.includes(dialog)) return dialog;
    return PLACES.flatMap((place) => outlets.filter((outlet) => outlet.place === place)).at(-1);
  }
}

export const toasts = new ToastState();

const chatsByError = new WeakMap<object, string>();

/**
 * Marks an error as belonging to `chat`, so that it is shown there if reported. Returns the error.
 */
export function tagWithChat(chat: string, error: unknown): unknown {
  if (error instanceof Object) chatsByError.set(error, chat);
  return error;
}

export function notify(text: string): void {
  toasts.add({ text, isError: false });
}

/** Shows an error as a toast. A cancellation is shown as a confirmation. */
export function showError(error: unknown): void {
  const isError = errorCode(error) !== "cancelled";
  const chat = chatsByError.get(Object(error));
  toasts.add({ text: errorMessage(error), isError, error, chat });
}

/**
 * Waits for `work`. If that takes a noticeable time, shows `text` meanwhile and offers `cancel`.
 */
export async function withProgress<T>(
  text: string,
  work: Promise<T>,
  cancel?: () => void,
): Promise<T> {
  const toast: Toast = { text, isError: false, inProgress: true, cancel };
  const timer = setTimeout(() => toasts.add(toast), NOTICEABLE_MS);
  return work.finally(() => {
    clearTimeout(timer);
    toasts.dismiss(toast);
  });
}

/** Has screen readers say a text, without showing it. */
export function announce(text: string): void {
  toasts.announcement = { text };
}
