// Tests a process's age, and how seldom it ticks.

import { expect, test, vi } from "vitest";
import { processInfo } from "../../testing/fixtures";
import { ageOf } from "./age";

vi.mock("../../kit/i18n", () => ({
  t: (_: string, { count, unit }: Record<string, unknown>) => `${count} ${unit}`,
}));

test.for([
  [null, -5000, "0 second", 1000],
  [null, 59_400, "59 second", 600],
  [null, 61_000, "1 minute", 59_000],
  [null, 90 * 60_000, "1 hour", 30 * 60_000],
  [10_000, 15_000, "0 now", 55_000],
] as const)("ended at %j, at %d it is %s for %d ms", ([ended_at, now, text, validFor]) => {
  expect(ageOf(processInfo("a", { ended_at }), now)).toEqual({ text, validFor });
});
