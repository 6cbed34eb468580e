// Words a tool call's subject, state and risk rating.

import { OctagonExclamationPoint, ShieldCheck, ShieldExclamationPoint } from "@lucide/svelte";
import type { ToolCall, Verdict } from "../../ipc";
import { displayName } from "../../kit/control-characters";
import { t } from "../../kit/i18n";
import type { Icon } from "../../kit/icon";

export const LEVEL_ICONS: Record<Verdict["level"], Icon> = {
  safe: ShieldCheck,
  guarded: ShieldExclamationPoint,
  dangerous: OctagonExclamationPoint,
};

export function describeReason({ reason }: Verdict): string {
  return t(`risk-${reason.code}`, { subject: displayName(reason.subject) });
}

/** Names the rule or the answer that settled a request. */
export function describeOutcome({ outcome, missing_roles, sandbox }: Verdict): string {
  let detail = missing_roles.join(", ");
  if (outcome?.by === "mode") detail = t("guard-mode", { mode: outcome.mode });
  if (outcome && "patterns" in outcome) detail = displayName(outcome.patterns.join(", "));
  const settled = t("outcome", { by: outcome?.by ?? "none", detail });
  return sandbox === "outside" ? `${settled} · ${t("approval-way-out")}` : settled;
}

export function describeToolState({ state, attempt, timed_out: seconds }: ToolCall): string {
  if (seconds !== null && state !== "running") return t("tool-timed-out", { state, seconds });
  if (attempt && state === "running")
    return t("tool-retrying", { attempt: attempt[0], of: attempt[1] });
  return t("tool-state", { state });
}

/** Returns the command or the paths that a call acts on, or "" if its title says as much. */
export function toolSubject(tool: ToolCall): string {
  if (tool.kind === "execute") return tool.command ?? tool.title;
  const paths = tool.paths.length > 0 ? tool.paths : tool.diffs.map((diff) => diff.path);
  return tool.kind === "read" || tool.kind === "edit" ? paths.join(", ") : "";
}
