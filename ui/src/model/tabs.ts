// What the user does with tabs.

import { call, type Problem, type Project, type ThreadId, type ThreadSummary } from "../ipc";
import { ask } from "../kit/question.svelte";
import { readable } from "../kit/readable";
import { codeOf, describe, t } from "../kit/words";
import { cardDrafts } from "./card-drafts.svelte";
import { picking } from "./picking.svelte";
import { trust } from "./trust.svelte";
import { windows } from "./windows.svelte";
import { workspace } from "./workspace.svelte";

export function newChat(agent: string | null = null): Promise<void> {
  return add("chat.create", agent);
}

/** With an agent's own terminal UI, or else a shell. */
export function newTerminal(agent: string | null = null): Promise<void> {
  return add("terminal.create", agent);
}

async function add(
  command: "chat.create" | "terminal.create",
  agent: string | null,
): Promise<void> {
  const { project } = workspace.current;
  if (!project) return;
  await opening(project, async () => {
    const thread = await call(command, { project: project.id, agent });
    await windows.ask("chats", "focusMessage", thread);
  });
}

/** A sub-agent has no message box, so its parent's is meant. With no tab in front, a chat is opened. */
export async function goToMessage(): Promise<void> {
  const { front } = workspace;
  if (!front) return newChat();
  const id = front.parent ?? front.id;
  await windows.ask("chats", "focusMessage", id);
  await call("tab.select", { thread: id });
  await windows.raise("chats");
}

/** Stop ends the cards, so the core must first have all that was typed on them. */
export async function stop(thread: ThreadId): Promise<void> {
  await cardDrafts.written();
  await call("chat.stop", { thread });
}

export function select({ id, project }: Pick<ThreadSummary, "id" | "project">): Promise<void> {
  return opening(project, () => call("tab.select", { thread: id }));
}

/** If the project's folder has gone, offers to look for it. */
async function opening(project: Project, open: () => Promise<unknown>): Promise<void> {
  try {
    await trust.before(project, open);
    await windows.raise("chats");
  } catch (failure) {
    if (codeOf(failure) !== "project-unavailable") throw failure;
    const title = t("project-gone", { name: readable(project.name) });
    if (await ask({ title, text: describe(failure), yes: t("locate") })) locate(project);
  }
}

export function locate({ id, name }: Project): void {
  picking.current = {
    title: t("locate-title", { name: readable(name) }),
    action: t("locate-here"),
    onchoose: (path) => call("project.relocate", { project: id, path }),
  };
}

/** Of an agent that didn't start. */
export function folderIsGone({ code }: Problem): boolean {
  return code === "directory-unreadable";
}

/** For a project that has moved while its tabs were open. That ends whatever runs in them. */
export async function locateFront(): Promise<void> {
  const { project, tabs } = workspace.current;
  if (project && (await mayEnd(tabs.filter((tab) => tab.project.id === project.id))))
    locate(project);
}

export function placeOf(thread: ThreadId | null): number {
  return workspace.current.tabs.findIndex((tab) => tab.id === thread);
}

/** From the end, if negative. */
export async function selectAt(index: number): Promise<void> {
  const tab = workspace.current.tabs.at(index);
  if (tab) await select(tab);
}

/** Goes this many tabs to the right, round the ends. */
export function step(by: number): Promise<void> {
  return selectAt((placeOf(workspace.current.selected) + by) % workspace.current.tabs.length);
}

export async function shift(thread: ThreadId | null, by: number): Promise<void> {
  if (thread) await call("tab.move", { thread, to: Math.max(0, placeOf(thread) + by) });
}

/** Asks first if one of them is busy. Whatever was typed in them is saved. */
export async function mayEnd(threads: ThreadSummary[]): Promise<boolean> {
  const answers = await Promise.all(
    threads.map(({ id }) => call("thread.is_busy", { thread: id })),
  );
  const busy = threads.filter((_, index) => answers[index]);
  const args = { count: busy.length, place: busy[0]?.place ?? "chat" };
  const question = {
    title: t("close-busy-title", args),
    text: t("close-busy-text", args),
    yes: t("close-busy-yes"),
    danger: true,
  };
  if (busy.length > 0 && !(await ask(question))) return false;
  await windows.ask("chats", "written");
  return true;
}

export async function close(...tabs: ThreadSummary[]): Promise<void> {
  if (await mayEnd(tabs)) for (const { id } of tabs) await call("tab.close", { thread: id });
}
