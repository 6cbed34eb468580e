// The icon of each known agent, and of a shell.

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
import type { ThreadSummary } from "../../ipc";
import type { Icon } from "../../kit/icon";

type Provider = "builtin" | "claude" | "codex" | "gemini" | "opencode" | "qwen" | "shell";

const ICONS: Record<Provider, Icon> = {
  builtin: Crosshair,
  claude: Asterisk,
  codex: Hexagon,
  gemini: Sparkle,
  opencode: SquareCode,
  qwen: Atom,
  shell: SquareTerminal,
};

export function threadIcon({ agent, place }: Pick<ThreadSummary, "agent" | "place">): Icon {
  const provider = place === "shell" ? "shell" : (agent ?? "");
  return Object.hasOwn(ICONS, provider) ? ICONS[provider as Provider] : Bot;
}
