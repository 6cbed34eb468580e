// Stores a comment on a line of a diff as it is typed.

import { call, type Comment, type ThreadId } from "../ipc";
import { SerialQueue } from "./serial-queue";

const writes = new SerialQueue();

/** Stores a comment. An unfinished one waits in the composer, and is not sent with a message. */
export function storeComment(thread: ThreadId, comment: Comment): Promise<unknown> {
  return writes.run(() => call("diff.comment", { thread, comment }));
}

/** Resolves once the host has every comment. */
export function flushComments(): Promise<unknown> {
  return writes.idle();
}
