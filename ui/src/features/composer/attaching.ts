// Attaches the files that are chosen, pasted or dropped to the next message.

import { call } from "../../ipc";
import type { Dragged } from "../../kit/drag.svelte";
import { showError } from "../../kit/toasts.svelte";
import type { Chat } from "../../model/chat.svelte";
import type { ProjectFiles } from "../../model/files/project-files";

const IMAGE = /\.(png|jpe?g|gif|webp)$/i;

/** Attaches each file. One that is refused doesn't stop the others. */
export function attachAll(chat: Chat, files: Iterable<File>): void {
  for (const file of files) chat.attach(file).catch(showError);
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

/**
 * Adds dropped files. One inside the project becomes a chip, unless it is an image from another
 * program.
 */
export function attachDropped(chat: Chat, files: ProjectFiles, dragged: Dragged): void {
  for (const entry of dragged.entries)
    chat.runInOrder(() => files.addToContext(entry)).catch(showError);
  for (const path of dragged.externalPaths) {
    const attach = async (thread: string): Promise<unknown> => {
      const entry = await call("file.locate", { project: files.id, path }).catch(() => null);
      const byPath = entry && (entry.kind === "folder" || !IMAGE.test(path));
      return byPath ? files.addToContext(entry) : call("attachment.add_file", { thread, path });
    };
    chat.runInOrder(attach).catch(showError);
  }
}
