// The rows of the thread list: groups, their threads, and each thread's sub-agents.

import type { Project, ThreadSummary } from "../../ipc";
import { badgeOf } from "../../kit/providers";

const STATUSES = ["needs-you", "running", "unread", "rest", "archived"] as const;
type Status = (typeof STATUSES)[number];

export interface Group {
  key: string;
  of: Project | Status;
  count: number;
  open: boolean;
}

export type Row = Group | { key: string; thread: ThreadSummary; group: string };

function statusOf(thread: ThreadSummary): Status {
  const badge = badgeOf(thread);
  if (badge === "waiting" || badge === "failed") return "needs-you";
  return badge === "working" ? "running" : badge === "unread" ? "unread" : "rest";
}

export function groupOf(thread: ThreadSummary, byStatus: boolean): string {
  return thread.archived
    ? "archived"
    : byStatus
      ? statusOf(thread)
      : `project ${thread.project.id}`;
}

/** Projects keep the order of their names, so that a row doesn't move away when it is chosen. */
export function rowsOf(
  all: ThreadSummary[],
  byStatus: boolean,
  isOpen: (group: string) => boolean,
): Row[] {
  const byParent = Map.groupBy(all, (it) => it.parent);
  const groups = [...Map.groupBy(byParent.get(null) ?? [], (it) => groupOf(it, byStatus))].map(
    ([key, threads]) => {
      const of = STATUSES.find((it) => it === key) ?? (threads[0] as ThreadSummary).project;
      return { key, of, threads };
    },
  );
  const rank = (of: Group["of"]): number => STATUSES.indexOf(of as Status);
  const name = (of: Group["of"]): string => (typeof of === "string" ? "" : of.name);
  groups.sort((a, b) => rank(a.of) - rank(b.of) || name(a.of).localeCompare(name(b.of)));

  return groups.flatMap(({ key, of, threads }): Row[] => {
    const open = isOpen(key);
    const shown = open ? threads.flatMap((it) => [it, ...(byParent.get(it.id) ?? [])]) : [];
    return [
      { key, of, count: threads.length, open },
      ...shown.map((thread) => ({ key: thread.id, thread, group: key })),
    ];
  });
}
