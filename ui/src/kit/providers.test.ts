import { expect, test, vi } from "vitest";
import { badgeOf, iconOf } from "./providers";

vi.mock("@lucide/svelte", () => {
  const names = "Asterisk Atom Bot Crosshair Hexagon Sparkle SquareCode SquareTerminal".split(" ");
  return Object.fromEntries(names.map((name) => [name, name]));
});

test("each known provider has an icon of its own, and any other the default", () => {
  const icons = (...agents) => agents.map((agent) => iconOf({ agent, place: "chat" }));

  expect(
    new Set(icons("builtin", "claude", "codex", "gemini", "opencode", "qwen", "mine")).size,
  ).toBe(7);
  expect(icons("mine", "constructor", null)).toEqual(["Bot", "Bot", "Bot"]);
});

test("an unknown activity is ready", () => {
  expect(badgeOf({ activity: "dreaming", unread: false })).toBe("ready");
  expect(badgeOf({ activity: "stopping", unread: true })).toBe("working");
});

test("a failure counts only while the thread has a tab", () => {
  expect(badgeOf({ activity: "failed", address: "agent-chat://2/a" })).toBe("failed");
  expect(badgeOf({ activity: "failed", address: null })).toBe("ready");
});
