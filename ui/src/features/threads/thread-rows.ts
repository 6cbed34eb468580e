// The rows of the thread list: groups, their threads, and each thread's sub-agents.

import type { Project, ThreadSummary } from "../../ipc";
import { badgeOf } from "../../model/thread-status";

const STATUSES = ["needs-you", "running", "unread", "rest", "archived"] as const;
type StatusGroup = (typeof STATUSES)[number];

export interface GroupRow {
  key: string;
  /** The project or the status that the group's threads share. */
  subject: Project | StatusGroup;
  count: number;
  open: boolean;
}

export type ThreadListRow = GroupRow | { key: string; thread: ThreadSummary; group: string };

function statusOf(thread: ThreadSummary): StatusGroup {
  const badge = badgeOf(thread);
  if (badge === "waiting" || badge === "failed") return "needs-you";
  if (badge === "working") return "running";
  return badge === "unread" ? "unread" : "rest";
}

export function groupOf(thread: ThreadSummary, byStatus: boolean): string {
  if (thread.archived) return "archived";
  return byStatus ? statusOf(thread) : `project ${thread.project.id}`;
}

/**
 * Builds the rows. Projects are sorted by name, so that a row doesn't move away when it is chosen.
 */
export function threadRowsOf(
  all: ThreadSummary[],
  byStatus: boolean,
  isOpen: (group: string) => boolean,
): ThreadListRow[] {
  const byParent = Map.groupBy(all, (thread) => thread.parent);
  const byGroup = Map.groupBy(byParent.get(null) ?? [], (thread) => groupOf(thread, byStatus));
  const groups = [...byGroup].map(([key, threads]) => {
    const subject =
      STATUSES.find((status) => status === key) ?? (threads[0] as ThreadSummary).project;
    return { key, subject, threads };
  });
  const rank = (subject: GroupRow["subject"]): number => STATUSES.indexOf(subject as StatusGroup);
  const name = (subject: GroupRow["subject"]): string =>
    typeof subject === "string" ? "" : subject.name;
  groups.sort(
    (a, b) => rank(a.subject) - rank(b.subject) || name(a.subject).localeCompare(name(b.subject)),
  );

  return groups.flatMap(({ key, subject, threads }): ThreadListRow[] => {
    const open = isOpen(key);
    const shown = open
      ? threads.flatMap((thread) => [thread, ...(byParent.get(thread.id) ?? [])])
      : [];
    return [
      { key, subject, count: threads.length, open },
      ...shown.map((thread) => ({ key: thread.id, thread, group: key })),
    ];
  });
}
