// An agent's ways to sign in, as menu items.

import { KeyRound, LogIn, SquareTerminal } from "@lucide/svelte";
import { type AgentStatus, call, type Method } from "../../ipc";
import { t } from "../../kit/i18n";
import type { MenuItem } from "../../kit/menu.svelte";
import { ask, type Prompt } from "../../kit/prompt.svelte";
import { windows } from "../../model/windows.svelte";
import { workspace } from "../../model/workspace.svelte";

export function signInItems(agent: AgentStatus, methods: Method[]): MenuItem[] {
  return methods.map((method) => ({
    label: t("sign-in-by", { method: method.offer.name }),
    hint: method.offer.description ?? undefined,
    icon: method.terminal ? SquareTerminal : method.takes_key ? KeyRound : LogIn,
    run: () => signIn(agent, method),
  }));
}

async function signIn(agent: AgentStatus, { offer, takes_key, terminal }: Method): Promise<void> {
  const project = workspace.current.project?.id;
  let key: string | null = null;
  const prompt: Prompt = {
    title: t("sign-in-by", { method: offer.name }),
    text: t("sign-in-key-text", { agent: agent.name }),
    yes: t("sign-in"),
    input: {
      initial: "",
      secretLabel: t("sign-in-key"),
      submit: async (typed: string) => (key = typed.trim() || null),
    },
  };
  if (project === undefined || (takes_key && !(await ask(prompt)))) return;
  await call("agent.sign_in", { project, agent: agent.id, method: offer.id, key });
  if (terminal) await windows.raise("chats");
}
