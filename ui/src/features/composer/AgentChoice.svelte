<script lang="ts">
  import { ChevronDown } from "@lucide/svelte";
  import { type AgentStatus, call, type ThreadState } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { type MenuItem, openMenu } from "../../kit/menu.svelte";
  import { t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { newChat } from "../../model/tabs";

  const { chat, thread }: { chat: Chat; thread: ThreadState } = $props();

  const name = $derived(agents.nameOf(thread.agent));
  const mode = $derived(thread.modes.find((it) => it.id === thread.mode));

  function agentItem(agent: AgentStatus): MenuItem {
    const checked = agent.id === agents.of(thread.agent)?.id;
    const needsNewChat = !checked && (thread.begun || chat.busy);
    const missing = t("agent-missing", { command: agent.command });
    return {
      label: agent.name,
      hint: agent.program ? (needsNewChat ? t("agent-in-new-chat") : undefined) : missing,
      checked,
      run: async () => {
        if (needsNewChat) await newChat(agent.id);
        else if (!checked) await call("choose_agent", { thread: chat.id, agent: agent.id });
      },
    };
  }

  function chooseAgent(event: Event): void {
    const all = agents.survey?.agents ?? [];
    const [found, missing] = [all.filter((it) => it.program), all.filter((it) => !it.program)];
    openMenu(event, t("agent"), found.map(agentItem), missing.map(agentItem));
  }

  function chooseMode(event: Event): void {
    const items = thread.modes.map(({ id, name, description }) => ({
      label: name,
      hint: description ?? undefined,
      checked: id === thread.mode,
      run: () => call("choose_mode", { thread: chat.id, mode: id }),
    }));
    openMenu(event, t("mode"), items);
  }
</script>

<Button
  look="quiet"
  aria-haspopup="menu"
  aria-label={t("agent-choice", { name })}
  disabled={!agents.survey}
  onclick={chooseAgent}
>
  <span class="one-line">{name}</span><ChevronDown />
</Button>
{#if mode}
  <Button
    look="quiet"
    aria-haspopup="menu"
    aria-label={t("mode-choice", { name: mode.name })}
    onclick={chooseMode}
  >
    <span class="one-line">{mode.name}</span><ChevronDown />
  </Button>
{/if}
