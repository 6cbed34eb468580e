// The agents that are installed on this machine, and the errors in the settings.

import { type Account, type AgentStatus, call, type Standing, type Survey } from "../ipc";
import { t } from "../kit/i18n";
import { LatestRequest } from "./latest-request";

class Agents {
  /** The result of looking for agents, or null until the login shell has answered. */
  survey: Survey | null = $state.raw(null);
  readonly noneFound: boolean = $derived(
    this.survey?.agents.every((agent) => !agent.program) ?? false,
  );
  /** The sign-in and install state of each agent that has been checked or worked on, by its id. */
  states: Partial<Record<string, Standing>> = $state.raw({});
  /** The agent whose sessions the import dialog lists, while that dialog is open. */
  importing: AgentStatus | null = $state.raw(null);
  readonly #latest = new LatestRequest();

  /** Looks for agents again. With `afresh`, the login shell's environment is read again too. */
  refresh(afresh = false): Promise<void> {
    return this.#latest.track(call("agent.list", { afresh }), (survey) => (this.survey = survey));
  }

  /**
   * Takes the agents' new states. Work that has ended may have installed an agent, so it refreshes.
   */
  handleStates(states: Agents["states"]): void {
    const workEnded = Object.entries(this.states).some(
      ([id, previous]) => previous?.work && previous.work.type !== states[id]?.work?.type,
    );
    this.states = states;
    if (workEnded) void this.refresh();
  }

  /** A note if an API key in the environment takes the place of a subscription, or else "". */
  apiKeyNote({ key, key_wins, name }: AgentStatus, account?: Account | null): string {
    return key && (key_wins || account?.by_key) ? t("agent-key", { agent: name, key }) : "";
  }

  /** Explains why an agent that has no program can't start. */
  unavailableReason({ built_in, command }: AgentStatus): string {
    return built_in ? t("agent-needs-model") : t("agent-missing", { command });
  }

  /** Finds an agent by its id. Null stands for the default agent. */
  find(id: string | null): AgentStatus | undefined {
    return this.survey?.agents.find((agent) => agent.id === (id ?? this.survey?.default_agent));
  }

  nameOf(id: string | null): string {
    return this.find(id)?.name ?? id ?? (this.noneFound ? t("agent-none") : t("agent"));
  }
}

export const agents = new Agents();
