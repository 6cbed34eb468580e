// The one table of what each provider looks like, and of what each activity means on a badge.

import {
  Asterisk,
  Atom,
  Bot,
  Crosshair,
  Hexagon,
  Sparkle,
  SquareCode,
  SquareTerminal,
} from "@lucide/svelte";
import type { ThreadSummary } from "../ipc";
import type { Icon } from "./icon";

type Provider = "builtin" | "claude" | "codex" | "gemini" | "opencode" | "qwen" | "shell";
type Badge = "ready" | "unread" | "working" | "waiting" | "failed";

const ICONS: Record<Provider, Icon> = {
  builtin: Crosshair,
  claude: Asterisk,
  codex: Hexagon,
  gemini: Sparkle,
  opencode: SquareCode,
  qwen: Atom,
  shell: SquareTerminal,
};

export function iconOf({ agent, place }: Pick<ThreadSummary, "agent" | "place">): Icon {
  const provider = place === "shell" ? "shell" : (agent ?? "");
  return Object.hasOwn(ICONS, provider) ? ICONS[provider as Provider] : Bot;
}

export function badgeOf({ activity, unread, address }: ThreadSummary): Badge {
  // Closing its tab has dealt with a failure.
  if (activity === "waiting" || (activity === "failed" && address)) return activity;
  if (["starting", "working", "stopping"].includes(activity)) return "working";
  return unread ? "unread" : "ready";
}
