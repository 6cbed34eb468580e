// Words a sandbox's status, and what it allows or has blocked.

import { Box, BoxDashed } from "@lucide/svelte";
import type { GrantKind, SandboxState } from "../../ipc";
import { errorMessage, t } from "../../kit/i18n";
import type { Icon } from "../../kit/icon";

/** The reasons for having no sandbox that are the user's own choice. */
const CHOSEN_REASONS = ["sandbox-off", "sandbox-not-for-agent"];

export function statusIcon({ status }: SandboxState): Icon {
  return status.type === "on" ? Box : BoxDashed;
}

export function statusName({ status }: SandboxState): string {
  return t("sandbox-status", { status: status.type });
}

export function describeSandbox({ status }: SandboxState): string {
  if (status.type === "off") return errorMessage(status.reason);
  return status.type === "on" ? t("sandbox-on-text") : t("sandbox-unknown-text");
}

/** Says why the machine has no sandbox. Returns null if it has one, or if the user wants none. */
export function describeMissingSandbox({ status }: SandboxState): string | null {
  if (status.type !== "off" || CHOSEN_REASONS.includes(status.reason.code)) return null;
  return t("sandbox-missing", { reason: errorMessage(status.reason) });
}

export function kindName(kind: GrantKind): string {
  return t("grant-kind", { kind });
}
