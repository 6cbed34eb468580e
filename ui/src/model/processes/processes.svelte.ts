// The background processes of all projects, mirrored from the host.

import { call, type ProcessId, type ProcessInfo, type ProcessOutput } from "../../ipc";

/** A process's state as the user is told it. `ended` means that its exit status isn't known. */
export type ProcessStatus = "running" | "stopping" | "stopped" | "finished" | "failed" | "ended";

export function statusOf({ state }: ProcessInfo): ProcessStatus {
  if (state.type !== "exited") return state.type;
  if (state.status === null) return "ended";
  return state.status === 0 ? "finished" : "failed";
}

export function isAlive({ state }: ProcessInfo): boolean {
  return state.type === "running" || state.type === "stopping";
}

class Processes {
  /** Every process, oldest first. */
  all: ProcessInfo[] = $state.raw([]);
  /** Whether the host has told the list yet. */
  loaded = $state(false);
  /** Whether the dialog that starts a process is open. */
  choosingCommand = $state(false);
  /** The text that is selected in the open log. */
  passage = $state("");
  /** Set by the open log, which watches its process's output. */
  onOutput: ((process: ProcessId, output: ProcessOutput) => void) | undefined;

  find(id: ProcessId | null): ProcessInfo | undefined {
    return this.all.find((process) => process.id === id);
  }

  /** Asks for the list. Every change comes as an event, so an event that came meanwhile wins. */
  async load(): Promise<void> {
    const all = await call("process.list", {});
    if (!this.loaded) this.handleChanged(all);
  }

  /** Takes the host's list, and returns the processes whose status has changed, or that are new. */
  handleChanged(all: ProcessInfo[]): ProcessInfo[] {
    const changed = all.filter((process) => {
      const before = this.find(process.id);
      return !before || statusOf(before) !== statusOf(process);
    });
    this.all = all;
    this.loaded = true;
    return changed;
  }
}

export const processes = new Processes();
