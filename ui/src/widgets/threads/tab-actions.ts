// The user's actions on tabs: opening, selecting, moving and closing them, with the prompts they
// need.

import { call, type Project, type ThreadId, type ThreadSummary } from "../../ipc";
import { displayName } from "../../kit/control-characters";
import { errorCode, errorMessage, t } from "../../kit/i18n";
import { ask } from "../../kit/prompt.svelte";
import { cardDrafts } from "../../model/card-drafts.svelte";
import { trust } from "../../model/trust.svelte";
import { windows } from "../../model/windows.svelte";
import { workspace } from "../../model/workspace.svelte";
import { folderPicker } from "../folder-picker.svelte";

export function newChat(agent: string | null = null): Promise<void> {
  return openNewTab("chat.create", agent);
}

/** Opens a terminal with an agent's own UI, or with a shell if `agent` is null. */
export function newTerminal(agent: string | null = null): Promise<void> {
  return openNewTab("terminal.create", agent);
}

async function openNewTab(
  command: "chat.create" | "terminal.create",
  agent: string | null,
): Promise<void> {
  const { project } = workspace.current;
  if (!project) return;
  await openInProject(project, async () => {
    const thread = await call(command, { project: project.id, agent });
    await windows.request("chats", "focusComposer", thread);
  });
}

/**
 * Focuses the active chat's composer, or its parent's for a sub-agent. With no tab, opens a chat.
 */
export async function goToComposer(): Promise<void> {
  const { activeTab } = workspace;
  if (!activeTab) return newChat();
  const id = activeTab.parent ?? activeTab.id;
  await windows.request("chats", "focusComposer", id);
  await call("tab.select", { thread: id });
  await windows.raise("chats");
}

/** Stops the turn. That ends its cards, so what was typed on them is sent to the host first. */
export async function stopTurn(thread: ThreadId): Promise<void> {
  await cardDrafts.flush();
  await call("chat.stop", { thread });
}

export function selectThread({
  id,
  project,
}: Pick<ThreadSummary, "id" | "project">): Promise<void> {
  return openInProject(project, () => call("tab.select", { thread: id }));
}

/**
 * Runs `open`, asking for trust if necessary. If the project's folder is gone, offers to locate it.
 */
async function openInProject(project: Project, open: () => Promise<unknown>): Promise<void> {
  try {
    await trust.runTrusted(project, open);
    await windows.raise("chats");
  } catch (error) {
    if (errorCode(error) !== "project-unavailable") throw error;
    const title = t("project-gone", { name: displayName(project.name) });
    if (await ask({ title, text: errorMessage(error), yes: t("locate") })) locateProject(project);
  }
}

/** Asks for a folder, and opens it as a project. */
export function openFolder(): void {
  folderPicker.request = {
    title: t("open-folder"),
    action: t("open"),
    recent: workspace.current.recent,
    onchoose: (path) => call("project.open", { path }),
  };
}

/** Asks where a project's folder has moved to. */
export function locateProject({ id, name }: Project): void {
  folderPicker.request = {
    title: t("locate-title", { name: displayName(name) }),
    action: t("locate-here"),
    onchoose: (path) => call("project.relocate", { project: id, path }),
  };
}

/**
 * Locates the active project, which moved while its tabs were open. That ends what runs in them.
 */
export async function locateActiveProject(): Promise<void> {
  const { project, tabs } = workspace.current;
  if (project && (await confirmEnding(tabs.filter((tab) => tab.project.id === project.id))))
    locateProject(project);
}

export function tabIndexOf(thread: ThreadId | null): number {
  return workspace.current.tabs.findIndex((tab) => tab.id === thread);
}

/** Selects the tab at `index`. A negative index counts from the end. */
export async function selectTabAt(index: number): Promise<void> {
  const tab = workspace.current.tabs.at(index);
  if (tab) await selectThread(tab);
}

/** Selects the tab `offset` places to the right, wrapping around at the ends. */
export function selectTabBy(offset: number): Promise<void> {
  return selectTabAt(
    (tabIndexOf(workspace.current.selected) + offset) % workspace.current.tabs.length,
  );
}

export async function moveTabBy(thread: ThreadId | null, offset: number): Promise<void> {
  if (thread) await call("tab.move", { thread, to: Math.max(0, tabIndexOf(thread) + offset) });
}

/**
 * Asks for confirmation if any of the threads is busy, then flushes the drafts. False means cancel.
 */
export async function confirmEnding(threads: ThreadSummary[]): Promise<boolean> {
  const answers = await Promise.all(
    threads.map(({ id }) => call("thread.is_busy", { thread: id })),
  );
  const busy = threads.filter((_, index) => answers[index]);
  const args = { count: busy.length, place: busy[0]?.place ?? "chat" };
  const prompt = {
    title: t("close-busy-title", args),
    text: t("close-busy-text", args),
    yes: t("close-busy-yes"),
    danger: true,
  };
  if (busy.length > 0 && !(await ask(prompt))) return false;
  await windows.request("chats", "flush");
  return true;
}

export async function closeTabs(...tabs: ThreadSummary[]): Promise<void> {
  if (!(await confirmEnding(tabs))) return;
  for (const { id } of tabs) await call("tab.close", { thread: id });
}
