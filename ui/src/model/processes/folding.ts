// Chooses which processes the list shows at once, and which it folds away behind one line.

import type { ProcessInfo, ProjectId } from "../../ipc";
import { isAlive, statusOf } from "./processes.svelte";

export interface FoldedProcesses {
  /** What runs in the project, what ended there last and what failed there last. Newest first. */
  shown: ProcessInfo[];
  /** The project's other processes, which have all ended. */
  earlier: ProcessInfo[];
  /** What runs or has failed in other projects. */
  elsewhere: ProcessInfo[];
}

const hasFailed = (process: ProcessInfo): boolean => statusOf(process) === "failed";

/** Sorts `all`, which is oldest first, as it is seen from `project`. */
export function foldProcesses(all: ProcessInfo[], project: ProjectId): FoldedProcesses {
  const newestFirst = all.toReversed();
  const own = newestFirst.filter((process) => process.project === project);
  const ended = own
    .filter((process) => !isAlive(process))
    .sort((a, b) => (b.ended_at ?? 0) - (a.ended_at ?? 0));
  const earlier = ended.filter(
    (process) => process !== ended[0] && process !== ended.find(hasFailed),
  );
  return {
    shown: own.filter((process) => !earlier.includes(process)),
    earlier,
    elsewhere: newestFirst.filter(
      (process) => process.project !== project && (isAlive(process) || hasFailed(process)),
    ),
  };
}
