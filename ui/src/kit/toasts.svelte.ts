import { describe } from "./words";

interface Toast {
  text: string;
  /** A problem stays until it is dismissed. */
  problem: boolean;
}

const CONFIRMATION_MS = 3000;
const MOST = 3;

class Toasts {
  shown: Toast[] = $state.raw([]);
  /** For screen readers only. An object, so that the same words can be said twice. */
  spoken: { text: string } = $state.raw({ text: "" });

  add(toast: Toast): void {
    const others = this.shown.filter((it) => it.problem && it.text !== toast.text);
    this.shown = [...others, toast].slice(-MOST);
    if (!toast.problem) setTimeout(() => this.dismiss(toast), CONFIRMATION_MS);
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
  toasts.add({ text: describe(failure), problem: true });
}

export function announce(text: string): void {
  toasts.spoken = { text };
}
