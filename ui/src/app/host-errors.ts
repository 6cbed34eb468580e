// Shows the errors that the host reports by itself, with no command waiting for them.

import { call, type ErrorInfo } from "../ipc";
import { errorMessage } from "../kit/i18n";
import { showError, type Toast, toasts } from "../kit/toasts.svelte";
import { workspace } from "../model/workspace.svelte";

const CHECK_EVERY_MS = 2000;

/** Shows an error. A storage error stays until every open thread has been saved. */
export function showHostError(error: ErrorInfo): void {
  if (error.code !== "storage-failed") return showError(error);
  const toast: Toast = {
    text: errorMessage(error),
    isError: true,
    error,
    persistent: true,
  };
  toasts.add(toast);
  setTimeout(async function check(): Promise<void> {
    if (!toasts.shown.includes(toast)) return;
    const replies = workspace.current.tabs.map(({ id }) => call("thread.is_saved", { thread: id }));
    if ((await Promise.all(replies)).every(Boolean)) toasts.dismiss(toast);
    else setTimeout(check, CHECK_EVERY_MS);
  }, CHECK_EVERY_MS);
}
