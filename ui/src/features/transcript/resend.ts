// Sends an edited version of an earlier message, after offering to undo the changes made since.

import { call } from "../../ipc";
import { tagWithChat } from "../../kit/toasts.svelte";
import type { Chat } from "../../model/chat.svelte";
import { review } from "../../model/review.svelte";
import { sharedView } from "../../model/shared-view.svelte";
import { workspace } from "../../model/workspace.svelte";

export async function resend(chat: Chat, position: number, text: string): Promise<void> {
  if (chat.busy) throw tagWithChat(chat.id, { code: "thread-busy" });
  const thread = chat.id;
  const project = workspace.current.project?.id;
  const allRecords = await review.recordsOf(thread).catch(() => []);
  const laterRecords = allRecords.filter(
    (record) => record.standing > 0 && (record.position ?? -1) >= position,
  );
  if (laterRecords.length > 0 && project !== undefined) {
    const records = laterRecords.map((record) => record.id);
    if (!(await review.requestUndo({ reason: "resend", project, thread, records }))) return;
  }
  const viewPairs = await sharedView.capture();
  await chat.runInOrder(() => call("chat.resend", { thread, position, text, view: viewPairs }));
  chat.scrollToEndRequests++;
}
