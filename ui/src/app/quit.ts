// Quits the app, asking first if that would interrupt work or lose something.

import { call, type ThreadSummary } from "../ipc";
import { t } from "../kit/i18n";
import { ask } from "../kit/prompt.svelte";
import { isAlive, processes } from "../model/processes/processes.svelte";
import { isBusy, titleOf } from "../model/thread-status";
import { windows } from "../model/windows.svelte";
import { workspace } from "../model/workspace.svelte";
import { nameOf } from "../widgets/processes/process-text";

export async function quit(): Promise<void> {
  const runningTabs = await filterTabs(isRunning);
  const commands = processes.all.filter(isAlive).map(nameOf);
  const runningPrompt = {
    title:
      runningTabs.length > 0
        ? t("quit-busy-title", { count: runningTabs.length })
        : t("quit-processes-title", { count: commands.length }),
    text: commands.length > 0 ? t("quit-processes-text") : t("quit-busy-text"),
    yes: t("quit-busy-yes"),
  };
  if (!(await confirmQuit([...runningTabs.map(titleOf), ...commands], runningPrompt))) return;

  await Promise.all([windows.request("main", "flush"), windows.request("chats", "flush")]);
  const unsavedTabs = await filterTabs(isUnsaved);
  const unsavedPrompt = {
    title: t("quit-unsaved-title"),
    text: t("quit-unsaved-text"),
    yes: t("quit-unsaved-yes"),
  };
  if (await confirmQuit(unsavedTabs.map(titleOf), unsavedPrompt)) await call("app.quit", {});
}

/** Asks the host too, because a tab's activity is the stored one, which a full disk leaves stale. */
async function isRunning({ id, place, activity }: ThreadSummary): Promise<boolean> {
  if (place === "chat" && !isBusy(activity)) return false;
  return call("thread.is_busy", { thread: id });
}

/** Whether the host has failed to store some of the thread, as it does on a full disk. */
async function isUnsaved({ id }: ThreadSummary): Promise<boolean> {
  return !(await call("thread.is_saved", { thread: id }));
}

async function filterTabs(
  predicate: (tab: ThreadSummary) => Promise<boolean>,
): Promise<ThreadSummary[]> {
  const { tabs } = workspace.current;
  const results = await Promise.all(tabs.map(predicate));
  return tabs.filter((_, index) => results[index]);
}

/** Asks whether to quit despite the tabs or processes that are `affected`. With none, the answer is yes. */
async function confirmQuit(
  affected: string[],
  prompt: { title: string; text: string; yes: string },
): Promise<boolean> {
  if (affected.length === 0) return true;
  await call("window.keep_open", {});
  void call("window.raise", { window: windows.isChatWindow ? "chats" : "main" });
  const detail = affected.join("\n");
  return Boolean(await ask({ ...prompt, detail, danger: true }));
}
