// A request's rating and what became of it, in words.

import { OctagonExclamationPoint, ShieldCheck, ShieldExclamationPoint } from "@lucide/svelte";
import type { ToolCall, Verdict } from "../ipc";
import type { Icon } from "./icon";
import { readable } from "./readable";
import { t } from "./words";

export const LEVEL_ICONS: Record<Verdict["level"], Icon> = {
  safe: ShieldCheck,
  guarded: ShieldExclamationPoint,
  dangerous: OctagonExclamationPoint,
};

export function reasonOf({ reason }: Verdict): string {
  return t(`risk-${reason.code}`, { subject: readable(reason.subject) });
}

/** The rule or the answer that settled it. */
export function outcomeOf({ outcome, missing_roles }: Verdict): string {
  let detail = missing_roles.join(", ");
  if (outcome?.by === "mode") detail = t("guard-mode", { mode: outcome.mode });
  if (outcome && "patterns" in outcome) detail = readable(outcome.patterns.join(", "));
  return t("outcome", { by: outcome?.by ?? "none", detail });
}

export function stateOf({ state, attempt, timed_out: seconds }: ToolCall): string {
  if (seconds !== null && state !== "running") return t("tool-timed-out", { state, seconds });
  if (attempt && state === "running")
    return t("tool-retrying", { attempt: attempt[0], of: attempt[1] });
  return t("tool-state", { state });
}

/** What a call acts on, where that says more than the agent's title. */
export function subjectOf(tool: ToolCall): string {
  if (tool.kind === "execute") return tool.command ?? tool.title;
  const paths = tool.paths.length > 0 ? tool.paths : tool.diffs.map((diff) => diff.path);
  return tool.kind === "read" || tool.kind === "edit" ? paths.join(", ") : "";
}
