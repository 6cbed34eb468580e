// Shows the errors that the core reports by itself, with no command waiting for them.

import { call, type Problem } from "../ipc";
import { errorMessage } from "../kit/i18n";
import { showError, type Toast, toasts } from "../kit/toasts.svelte";
import { workspace } from "../model/workspace.svelte";

const CHECK_EVERY_MS = 2000;

/** Shows an error. A storage error stays until every open thread has been saved. */
export function showCoreError(problem: Problem): void {
  if (problem.code !== "storage-failed") return showError(problem);
  const toast: Toast = {
    text: errorMessage(problem),
    isError: true,
    error: problem,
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
