// Words a process's state, and shortens its command.

import type { ProcessInfo } from "../../ipc";
import { displayText } from "../../kit/control-characters";
import { t } from "../../kit/i18n";
import { type ProcessStatus, statusOf } from "../../model/processes/processes.svelte";

const MAX_NAME_LENGTH = 80;

/** Returns the arguments of the messages that word a process's state. */
export function statusArguments(process: ProcessInfo): { status: ProcessStatus; code: string } {
  const { state } = process;
  return { status: statusOf(process), code: state.type === "exited" ? String(state.status) : "" };
}

export function describeStatus(process: ProcessInfo): string {
  return t("process-status", statusArguments(process));
}

/** Returns the start of a process's command, on one line. */
export function nameOf({ command }: ProcessInfo): string {
  const characters = [
    ...displayText(command.slice(0, 1000))
      .trim()
      .replace(/\s*\n\s*/g, " ↵ "),
  ];
  const rest = characters.splice(MAX_NAME_LENGTH);
  return characters.join("") + (rest.length > 0 ? "…" : "");
}
