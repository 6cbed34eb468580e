// What can be done to a thread, from its menu or elsewhere.

import { call, type Format, type ThreadSummary } from "../ipc";
import { ask } from "../kit/question.svelte";
import { readable } from "../kit/readable";
import { notify, withProgress } from "../kit/toasts.svelte";
import { t } from "../kit/words";
import { pages } from "./page.svelte";
import { picking } from "./picking.svelte";
import { mayEnd } from "./tabs";
import { titleOf } from "./workspace.svelte";

export function showLog(thread: ThreadSummary): Promise<void> {
  return pages.show({ type: "log", thread: thread.id, title: titleOf(thread) });
}

export async function continueInChat({ id }: ThreadSummary): Promise<void> {
  const question = {
    title: t("leave-terminal-title"),
    text: t("leave-terminal-text"),
    yes: t("continue"),
  };
  if ((await call("is_busy", { thread: id })) && !(await ask(question))) return;
  await call("continue_in_chat", { thread: id });
}

export async function rename(thread: ThreadSummary): Promise<void> {
  const submit = (title: string): Promise<unknown> =>
    call("rename_thread", { thread: thread.id, title });
  await ask({
    title: t("rename-thread"),
    yes: t("rename"),
    name: { initial: titleOf(thread), whole: true, submit },
  });
}

export async function archive(thread: ThreadSummary): Promise<void> {
  if (!thread.archived && !(await mayEnd([thread]))) return;
  await call("archive_thread", { thread: thread.id, archived: !thread.archived });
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
        call("export_thread", { thread: thread.id, format, folder }),
      );
      notify(t("exported", { name: readable(name) }));
    },
  };
}
