// Restarts a process, asking first if that could repeat more than the user sees.

import { call, type ProcessInfo } from "../../ipc";
import { t } from "../../kit/i18n";
import { ask } from "../../kit/prompt.svelte";

/** An agent's command that serves no port may be a one-off, such as a release that left a daemon. */
export async function restart({ id, command, starter, ports }: ProcessInfo): Promise<void> {
  if (starter && ports.length === 0) {
    const isConfirmed = await ask({
      title: t("process-rerun-title"),
      text: t("process-rerun-text", { agent: starter.agent }),
      detail: command,
      yes: t("process-rerun-yes"),
    });
    if (!isConfirmed) return;
  }
  await call("process.restart", { process: id });
}
