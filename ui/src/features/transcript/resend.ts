// Sends an earlier message again with new words, after offering to undo what came of it.

import { call } from "../../ipc";
import { blameChat } from "../../kit/toasts.svelte";
import type { Chat } from "../../model/chat.svelte";
import { review } from "../../model/review.svelte";
import { view } from "../../model/view.svelte";
import { workspace } from "../../model/workspace.svelte";

export async function resend(chat: Chat, position: number, text: string): Promise<void> {
  if (chat.busy) throw blameChat(chat.id, { code: "thread-busy" });
  const [thread, project] = [chat.id, workspace.current.project?.id];
  const all = await review.recordsOf(thread).catch(() => []);
  const later = all.filter((it) => it.standing > 0 && (it.position ?? -1) >= position);
  if (later.length > 0 && project !== undefined) {
    const records = later.map((it) => it.id);
    if (!(await review.undo({ why: "resend", project, thread, records }))) return;
  }
  const pairs = await view.take();
  await chat.change(() => call("chat.resend", { thread, position, text, view: pairs }));
  chat.sent++;
}
