// The agents on this machine, and what is wrong with the settings.

import { type AgentStatus, call, type Survey } from "../ipc";
import { t } from "../kit/words";
import { Latest } from "./latest";

class Agents {
  /** Null until the login shell has answered. */
  survey: Survey | null = $state.raw(null);
  readonly noneFound: boolean = $derived(this.survey?.agents.every((it) => !it.program) ?? false);
  readonly #latest = new Latest();

  /** With `afresh`, the login shell is asked again. */
  refresh(afresh = false): Promise<void> {
    return this.#latest.take(call("survey_agents", { afresh }), (survey) => (this.survey = survey));
  }

  /** A chat's agent: the one it has chosen, or else the default. */
  of(chosen: string | null): AgentStatus | undefined {
    return this.survey?.agents.find((it) => it.id === (chosen ?? this.survey?.default_agent));
  }

  nameOf(chosen: string | null): string {
    return this.of(chosen)?.name ?? chosen ?? (this.noneFound ? t("agent-none") : t("agent"));
  }
}

export const agents = new Agents();
