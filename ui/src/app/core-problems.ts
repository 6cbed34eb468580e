// Problems that the core reports by itself, with no command waiting for them.

import { call, type Problem } from "../ipc";
import { report, toasts } from "../kit/toasts.svelte";
import { describe } from "../kit/words";
import { workspace } from "../model/workspace.svelte";

const CHECK_EVERY_MS = 2000;

/** That a thread couldn't be saved is shown until every open one has been. */
export function reportFromCore(problem: Problem): void {
  if (problem.code !== "storage-failed") return report(problem);
  const toast = { text: describe(problem), problem: true, failure: problem, lasting: true };
  toasts.add(toast);
  setTimeout(async function check(): Promise<void> {
    if (!toasts.shown.includes(toast)) return;
    const answers = workspace.current.tabs.map(({ id }) => call("thread.is_saved", { thread: id }));
    if ((await Promise.all(answers)).every(Boolean)) toasts.dismiss(toast);
    else setTimeout(check, CHECK_EVERY_MS);
  }, CHECK_EVERY_MS);
}
