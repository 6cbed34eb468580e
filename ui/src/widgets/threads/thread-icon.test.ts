// Tests the icons of threads.

import { expect, test, vi } from "vitest";
import { threadIcon } from "./thread-icon";

vi.mock("@lucide/svelte", () => {
  const names = "Asterisk Atom Bot Crosshair Hexagon Sparkle SquareCode SquareTerminal".split(" ");
  return Object.fromEntries(names.map((name) => [name, name]));
});

test("each known provider has an icon of its own, and any other the default", () => {
  const icons = (...agents) => agents.map((agent) => threadIcon({ agent, place: "chat" }));

  expect(
    new Set(icons("builtin", "claude", "codex", "gemini", "opencode", "qwen", "mine")).size,
  ).toBe(7);
  expect(icons("mine", "constructor", null)).toEqual(["Bot", "Bot", "Bot"]);
});
