// Tests a thread's badge.

import { expect, test } from "vitest";
import { badgeOf } from "./thread-status";

test("an unknown activity is ready", () => {
  expect(badgeOf({ activity: "dreaming", unread: false })).toBe("ready");
  expect(badgeOf({ activity: "stopping", unread: true })).toBe("working");
});

test("a failure counts only while the thread has a tab", () => {
  expect(badgeOf({ activity: "failed", address: "agent-chat://2/a" })).toBe("failed");
  expect(badgeOf({ activity: "failed", address: null })).toBe("ready");
});
