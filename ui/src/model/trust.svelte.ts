// Asks for trust in a dialog, for whatever would start an agent outside a chat.

import { call, type Finding, type Project } from "../ipc";
import { codeOf } from "../kit/words";

interface Request {
  project: Project;
  findings: Finding[];
  answer: (yes: boolean) => void;
}

class Trust {
  request: Request | null = $state.raw(null);

  async give(project: Project, findings: Finding[]): Promise<void> {
    await call("project.trust", { project: project.id, findings: findings.map((it) => it.id) });
  }

  /** Gives undefined if the user declines. */
  async before<T>(project: Project, action: () => Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (failure) {
      if (codeOf(failure) !== "project-untrusted") throw failure;
    }
    const findings = await call("project.list_untrusted", { project: project.id });
    const yes = await new Promise((answer) => (this.request = { project, findings, answer }));
    this.request = null;
    if (!yes) return undefined;
    await this.give(project, findings);
    return this.before(project, action);
  }
}

export const trust = new Trust();
