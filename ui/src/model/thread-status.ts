// Reads a thread's title and status from what the host reports.

import type { Activity, Entry, ThreadSummary } from "../ipc";
import { t } from "../kit/i18n";

/** What a thread's badge shows. A thread that is `ready` has no badge. */
export type Badge = "ready" | "unread" | "working" | "waiting" | "failed";

export function titleOf(thread: ThreadSummary): string {
  return thread.title ?? t("chat-untitled");
}

export function isBusy(activity: Activity): boolean {
  return activity !== "idle" && activity !== "failed";
}

export function badgeOf({ activity, unread, address }: ThreadSummary): Badge {
  // Only a thread with an open tab has an address. Closing the tab acknowledges a failed turn.
  if (activity === "waiting" || (activity === "failed" && address)) return activity;
  if (["starting", "working", "stopping"].includes(activity)) return "working";
  return unread ? "unread" : "ready";
}

/** Whether the entry waits for the user, and so is drawn as a card. */
export function hasCard(entry: Entry): boolean {
  if (entry.type === "question") return entry.question.state === "waiting";
  if (entry.type !== "tool") return false;
  const { state, verdict } = entry.call;
  if (state === "stalled") return true;
  return verdict !== null && ["asking", "asking-for-always", "blocked"].includes(state);
}
