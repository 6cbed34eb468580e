// The user's actions on a thread, from its menu or elsewhere.

import { call, type Format, type ThreadSummary } from "../../ipc";
import { displayName } from "../../kit/control-characters";
import { t } from "../../kit/i18n";
import { ask } from "../../kit/prompt.svelte";
import { notify, withProgress } from "../../kit/toasts.svelte";
import { pages } from "../../model/pages.svelte";
import { titleOf } from "../../model/thread-status";
import { windows } from "../../model/windows.svelte";
import { folderPicker } from "../folder-picker.svelte";
import { confirmEnding } from "./tab-actions";

const MAX_LISTED_TITLES = 8;

export function showAgentLog(thread: ThreadSummary): Promise<void> {
  return pages.show({ type: "log", thread: thread.id, title: titleOf(thread) });
}

export async function continueInChat({ id }: ThreadSummary): Promise<void> {
  const prompt = {
    title: t("leave-terminal-title"),
    text: t("leave-terminal-text"),
    yes: t("continue"),
  };
  if ((await call("thread.is_busy", { thread: id })) && !(await ask(prompt))) return;
  await call("thread.move_to_chat", { thread: id });
}

export async function renameThread(thread: ThreadSummary): Promise<void> {
  const submit = (title: string): Promise<unknown> =>
    call("thread.rename", { thread: thread.id, title });
  await ask({
    title: t("rename-thread"),
    yes: t("rename"),
    input: { initial: titleOf(thread), selectAll: true, submit },
  });
}

export async function toggleArchived(thread: ThreadSummary): Promise<void> {
  if (!thread.archived && !(await confirmEnding([thread]))) return;
  await call("thread.archive", { thread: thread.id, archived: !thread.archived });
}

/** Asks once, saying what will remain, then deletes. `onconfirm` runs before the slow deletion. */
export async function deleteThreads(
  chosen: ThreadSummary[],
  onconfirm?: () => void,
): Promise<void> {
  const { threads, titles, remarks } = await withProgress(
    t("delete-threads-checking"),
    call("thread.plan_delete", { threads: chosen.map((thread) => thread.id) }),
  );
  const count = titles.length;
  const listed = titles.slice(0, MAX_LISTED_TITLES);
  if (count > listed.length)
    listed.push(t("delete-threads-others", { count: count - listed.length }));
  const prompt = {
    title: t("delete-threads-title", { count, title: titles[0] ?? "" }),
    text: [t("delete-threads-text", { count }), ...remarks].join("\n\n"),
    detail: count > 1 ? listed.join("\n") : undefined,
    yes: t("delete"),
    danger: true,
  };
  if (!(await ask(prompt))) return;
  onconfirm?.();
  // A draft that is still being sent would otherwise reach a deleted thread, and show an error.
  await windows.request("chats", "flush");
  await withProgress(t("deleting-threads"), call("thread.delete", { threads }));
  notify(t("deleted-threads", { count }));
}

export async function copyThreadId({ id }: ThreadSummary): Promise<void> {
  await navigator.clipboard.writeText(id);
  notify(t("copied"));
}

export function exportThread(thread: ThreadSummary, format: Format): void {
  folderPicker.request = {
    title: t("download-title", { count: 1, name: titleOf(thread) }),
    action: t("download-here"),
    async onchoose(folder) {
      const name = await withProgress(
        t("exporting"),
        call("thread.export", { thread: thread.id, format, folder }),
      );
      notify(t("exported", { name: displayName(name) }));
    },
  };
}
