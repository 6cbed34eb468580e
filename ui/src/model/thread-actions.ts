// What can be done to a thread, from its menu or elsewhere.

import { call, type Format, type ThreadId, type ThreadSummary } from "../ipc";
import { ask } from "../kit/question.svelte";
import { readable } from "../kit/readable";
import { announce, notify, withProgress } from "../kit/toasts.svelte";
import { t } from "../kit/words";
import { pages } from "./page.svelte";
import { picking } from "./picking.svelte";
import { mayEnd } from "./tabs";
import { windows } from "./windows.svelte";
import { titleOf } from "./workspace.svelte";

const TITLES_IN_QUESTION = 8;

export function showLog(thread: ThreadSummary): Promise<void> {
  return pages.show({ type: "log", thread: thread.id, title: titleOf(thread) });
}

export async function continueInChat({ id }: ThreadSummary): Promise<void> {
  const question = {
    title: t("leave-terminal-title"),
    text: t("leave-terminal-text"),
    yes: t("continue"),
  };
  if ((await call("thread.is_busy", { thread: id })) && !(await ask(question))) return;
  await call("thread.move_to_chat", { thread: id });
}

export async function rename(thread: ThreadSummary): Promise<void> {
  const submit = (title: string): Promise<unknown> =>
    call("thread.rename", { thread: thread.id, title });
  await ask({
    title: t("rename-thread"),
    yes: t("rename"),
    name: { initial: titleOf(thread), whole: true, submit },
  });
}

export async function archive(thread: ThreadSummary): Promise<void> {
  if (!thread.archived && !(await mayEnd([thread]))) return;
  await call("thread.archive", { thread: thread.id, archived: !thread.archived });
}

/** Asks once, and names what stays. `onconfirm` runs before the deletion, which can take a while. */
export async function deleteThreads(
  chosen: ThreadSummary[],
  onconfirm?: () => void,
): Promise<void> {
  const { threads, titles, remarks } = await withProgress(
    t("delete-threads-checking"),
    call("thread.plan_delete", { threads: chosen.map((it) => it.id) }),
  );
  const count = titles.length;
  const listed = titles.slice(0, TITLES_IN_QUESTION);
  if (count > listed.length)
    listed.push(t("delete-threads-others", { count: count - listed.length }));
  const question = {
    title: t("delete-threads-title", { count, title: titles[0] ?? "" }),
    text: [t("delete-threads-text", { count }), ...remarks].join("\n\n"),
    detail: count > 1 ? listed.join("\n") : undefined,
    yes: t("delete"),
    danger: true,
  };
  if (!(await ask(question))) return;
  onconfirm?.();
  // A draft on its way would otherwise arrive at a thread that has gone, and show as a failure.
  await windows.ask("chats", "written");
  await withProgress(t("deleting-threads"), call("thread.delete", { threads }));
  notify(t("deleted-threads", { count }));
}

/** Removes what the window may still hold of deleted threads: a page, and the last reply read out. */
export function forgetDeleted(threads: ThreadId[]): void {
  announce("");
  const subject = pages.current?.type === "diff" ? pages.current.scope : pages.current;
  if (subject && "thread" in subject && threads.some((it) => it === subject.thread))
    pages.current = null;
}

export async function copyId({ id }: ThreadSummary): Promise<void> {
  await navigator.clipboard.writeText(id);
  notify(t("copied"));
}

export function exportThread(thread: ThreadSummary, format: Format): void {
  picking.current = {
    title: t("download-title", { count: 1, name: titleOf(thread) }),
    action: t("download-here"),
    async onchoose(folder) {
      const name = await withProgress(
        t("exporting"),
        call("thread.export", { thread: thread.id, format, folder }),
      );
      notify(t("exported", { name: readable(name) }));
    },
  };
}
