// The agents on this machine, and what is wrong with the settings.

import { type Account, type AgentStatus, call, type Standing, type Survey } from "../ipc";
import { t } from "../kit/words";
import { Latest } from "./latest";

class Agents {
  /** Null until the login shell has answered. */
  survey: Survey | null = $state.raw(null);
  readonly noneFound: boolean = $derived(this.survey?.agents.every((it) => !it.program) ?? false);
  /** By id, for those that have been checked or worked on. */
  standings: Partial<Record<string, Standing>> = $state.raw({});
  /** Whose conversations the user is choosing among, to import one. */
  importing: AgentStatus | null = $state.raw(null);
  readonly #latest = new Latest();

  /** With `afresh`, the login shell is asked again. */
  refresh(afresh = false): Promise<void> {
    return this.#latest.take(call("agent.list", { afresh }), (survey) => (this.survey = survey));
  }

  /** Work that has ended may have installed something. */
  hear(standings: Agents["standings"]): void {
    const before = Object.entries(this.standings);
    this.standings = standings;
    if (before.some(([id, it]) => it?.work && it.work.type !== standings[id]?.work?.type))
      void this.refresh();
  }

  /** Says so, if a key in the environment takes the place of a subscription. */
  keyNote({ key, key_wins, name }: AgentStatus, account?: Account | null): string {
    return key && (key_wins || account?.by_key) ? t("agent-key", { agent: name, key }) : "";
  }

  /** Why one can't start. */
  lack({ built_in, command }: AgentStatus): string {
    return built_in ? t("agent-needs-model") : t("agent-missing", { command });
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
