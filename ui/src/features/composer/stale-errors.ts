// Decides whether an error that the user got in a chat still applies, so that a stale toast can go.

import type { ErrorInfo } from "../../ipc";
import type { Chat } from "../../model/chat.svelte";

/**
 * An error that isn't listed here is about one past event, so the chat's state can't make it stale.
 */
export function stillApplies(error: unknown, { state, busy, draft }: Chat): boolean {
  if (!state) return true;
  const { code, args } = Object(error) as Partial<ErrorInfo>;
  const limit = Number(args?.limit);
  switch (code) {
    case "thread-busy":
      return busy;
    case "queue-full":
      return state.queue.messages.length >= limit;
    case "too-many-attachments":
      return state.attachments.length >= limit;
    case "message-too-long": {
      const edits = [...Object.values(state.queue.edits), ...Object.values(state.rewordings)];
      const comments = state.comments.map(({ quote, text }) => quote + text).join("");
      return [draft + comments, ...edits].some((text) => text.length > limit);
    }
    case "command-goes-alone":
      return Object.values(state.queue.edits).some((text) => text.startsWith("/"));
    default:
      return true;
  }
}
