// Formats a process's age, and says when that text next changes, so that nothing ticks in vain.

import type { ProcessInfo } from "../../ipc";
import { t } from "../../kit/i18n";

const UNITS = [
  { unit: "day", milliseconds: 86_400_000 },
  { unit: "hour", milliseconds: 3_600_000 },
  { unit: "minute", milliseconds: 60_000 },
];
const SECOND = { unit: "second", milliseconds: 1000 };
const JUST_NOW = { unit: "now", milliseconds: 60_000 };

export interface Age {
  /** How long the process has run, or how long ago it ended. */
  text: string;
  /** How many milliseconds the text stays right. */
  validFor: number;
}

export function ageOf({ started_at, ended_at }: ProcessInfo, now: number): Age {
  const elapsed = Math.max(0, now - (ended_at ?? started_at));
  const smallest = ended_at === null ? SECOND : JUST_NOW;
  const { unit, milliseconds } = UNITS.find((it) => elapsed >= it.milliseconds) ?? smallest;
  const count = Math.floor(elapsed / milliseconds);
  const text =
    ended_at === null ? t("process-age", { unit, count }) : t("process-ended-ago", { unit, count });
  return { text, validFor: milliseconds - (elapsed % milliseconds) };
}
