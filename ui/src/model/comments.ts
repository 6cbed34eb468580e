// Stores a comment on a line of a diff as it is typed.

import { call, type Comment, type ThreadId } from "../ipc";
import { Serial } from "./serial";

const writes = new Serial();

/** An unfinished comment waits in the composer, and goes with no message. */
export function storeComment(thread: ThreadId, comment: Comment): Promise<unknown> {
  return writes.run(() => call("diff.comment", { thread, comment }));
}

export function commentsWritten(): Promise<unknown> {
  return writes.idle();
}
