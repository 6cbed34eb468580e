// What becomes of files that are chosen, pasted or dropped.

import { call } from "../../ipc";
import type { Dragged } from "../../kit/drag.svelte";
import { report } from "../../kit/toasts.svelte";
import type { Chat } from "../../model/chat.svelte";
import type { ProjectFiles } from "../../model/files/project";

const IMAGE = /\.(png|jpe?g|gif|webp)$/i;

/** One that is refused doesn't stop the others. */
export function attachAll(chat: Chat, files: Iterable<File>): void {
  for (const file of files) chat.attach(file).catch(report);
}

export async function attachPasted(chat: Chat, event: ClipboardEvent): Promise<void> {
  const { clipboardData: pasted } = event;
  if (!pasted) return;
  const text = pasted.getData("text/plain");
  // Office programs put a picture of the copied text beside it.
  if (text && (pasted.files.length === 0 || pasted.types.includes("text/html"))) return;
  event.preventDefault();
  if (pasted.files.length > 0) return attachAll(chat, pasted.files);

  // WebKitGTK leaves an image out of the event.
  for (const item of await navigator.clipboard.read().catch(() => [])) {
    if (item.types.includes("image/png"))
      await chat.attach(new File([await item.getType("image/png")], "image.png"));
  }
}

/** What is in the project goes by its path, except an image from another program. */
export function attachDropped(chat: Chat, files: ProjectFiles, dragged: Dragged): void {
  for (const entry of dragged.entries) chat.change(() => files.attach(entry)).catch(report);
  for (const path of dragged.outside) {
    const attach = async (thread: string): Promise<unknown> => {
      const entry = await call("file.locate", { project: files.id, path }).catch(() => null);
      const byPath = entry && (entry.kind === "folder" || !IMAGE.test(path));
      return byPath ? files.attach(entry) : call("attachment.add_file", { thread, path });
    };
    chat.change(attach).catch(report);
  }
}
