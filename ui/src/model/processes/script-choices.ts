// What the dialog that starts a process offers for the text that has been typed.

import type { Script } from "../../ipc";

export interface ScriptChoices {
  /** The typed command, or "" if nothing is typed or it is one of `scripts`. */
  typed: string;
  /** The scripts that have every typed word. */
  scripts: Script[];
  /**
   * What Enter runs until the user chooses, as an index into `typed`, if any, and then `scripts`.
   * A script is only chosen by its whole name or command, so that `rm` never runs `format`.
   */
  preferred: number;
}

export function scriptChoices(all: Script[], text: string): ScriptChoices {
  const command = text.trim();
  const words = command.toLowerCase().split(/\s+/);
  const scripts = all.filter((script) => {
    const searched = `${script.name} ${script.command} ${script.detail ?? ""}`.toLowerCase();
    return words.every((word) => searched.includes(word));
  });
  const same = scripts.findIndex((script) => script.command === command);
  if (same >= 0 || !command) return { typed: "", scripts, preferred: same };
  const named = scripts.findIndex((script) => script.name === command);
  return { typed: command, scripts, preferred: named + 1 };
}
