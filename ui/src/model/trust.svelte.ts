// Asks the user to trust a project, for actions that would start an agent outside a chat.

import { call, type Finding, type Project } from "../ipc";
import { errorCode } from "../kit/i18n";

interface TrustRequest {
  project: Project;
  findings: Finding[];
  answer: (yes: boolean) => void;
}

class Trust {
  /** The request that the trust dialog shows, or null while the dialog is closed. */
  request: TrustRequest | null = $state.raw(null);

  async accept(project: Project, findings: Finding[]): Promise<void> {
    await call("project.trust", {
      project: project.id,
      findings: findings.map((finding) => finding.id),
    });
  }

  /**
   * Runs `action`. If the project is untrusted, asks and retries. Returns undefined on a refusal.
   */
  async runTrusted<T>(project: Project, action: () => Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      if (errorCode(error) !== "project-untrusted") throw error;
    }
    const findings = await call("project.list_untrusted", { project: project.id });
    const accepted = await new Promise((answer) => {
      this.request = { project, findings, answer };
    });
    this.request = null;
    if (!accepted) return undefined;
    await this.accept(project, findings);
    return this.runTrusted(project, action);
  }
}

export const trust = new Trust();
