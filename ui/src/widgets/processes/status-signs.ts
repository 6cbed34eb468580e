// The icon and colour of each state of a process.

import { Activity, Ban, CircleCheck, CircleMinus, CircleX, Hourglass } from "@lucide/svelte";
import type { Icon } from "../../kit/icon";
import type { ProcessStatus } from "../../model/processes/processes.svelte";

export const STATUS_SIGNS: Record<ProcessStatus, { icon: Icon; color: string }> = {
  running: { icon: Activity, color: "var(--accent)" },
  stopping: { icon: Hourglass, color: "var(--warning)" },
  stopped: { icon: Ban, color: "var(--dim)" },
  finished: { icon: CircleCheck, color: "var(--success)" },
  failed: { icon: CircleX, color: "var(--danger)" },
  ended: { icon: CircleMinus, color: "var(--dim)" },
};
