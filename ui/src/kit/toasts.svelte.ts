import { codeOf, describe } from "./words";

interface Toast {
  text: string;
  /** A problem stays until it is dismissed. */
  problem: boolean;
  /** A sign of work in progress stays until that is over. */
  working?: boolean;
  cancel?: () => void;
  /** With it, the toast stays for longer. */
  action?: { label: string; run: () => unknown };
}

const CONFIRMATION_MS = 3000;
const NOTICEABLE_MS = 300;
const MOST = 3;

class Toasts {
  shown: Toast[] = $state.raw([]);
  /** For screen readers only. An object, so that the same words can be said twice. */
  spoken: { text: string } = $state.raw({ text: "" });

  add(toast: Toast): void {
    const others = this.shown.filter((it) => (it.problem && it.text !== toast.text) || it.working);
    this.shown = [...others, toast].slice(-MOST);
    if (!toast.problem && !toast.working)
      setTimeout(() => this.dismiss(toast), CONFIRMATION_MS * (toast.action ? 4 : 1));
  }

  dismiss(toast: Toast): void {
    this.shown = this.shown.filter((it) => it !== toast);
  }
}

export const toasts = new Toasts();

export function notify(text: string): void {
  toasts.add({ text, problem: false });
}

export function report(failure: unknown): void {
  toasts.add({ text: describe(failure), problem: codeOf(failure) !== "cancelled" });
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
