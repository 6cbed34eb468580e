import { locale, t } from "../../kit/words";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** How long ago, in a few characters. */
export function age(time: number, now: number): string {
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
