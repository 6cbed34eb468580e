// Formats how long ago a thread was updated.

import { locale, t } from "../../kit/i18n";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** Says in a few characters how long before `now` the `time` was. */
export function formatAge(time: number, now: number): string {
  const minutes = Math.floor((now - time) / MINUTE);
  if (minutes < 1) return t("age-now");
  if (minutes < 60) return t("age-minutes", { count: minutes });
  if (now - time < DAY) return t("age-hours", { count: Math.floor(minutes / 60) });
  const format =
    now - time < 6 * DAY
      ? ({ weekday: "short" } as const)
      : ({ month: "short", day: "numeric" } as const);
  return new Intl.DateTimeFormat(locale(), format).format(time);
}
