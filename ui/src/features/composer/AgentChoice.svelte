<!--
  The buttons that choose the agent, and its model, effort and mode. Those that don't fit share a
  menu.
-->
<script lang="ts">
  import { Plug, SlidersHorizontal, Wrench } from "@lucide/svelte";
  import { type AgentStatus, call, type ChoiceOption, type ThreadState } from "../../ipc";
  import ChoiceButton from "../../kit/ChoiceButton.svelte";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { type MenuItem, openMenu } from "../../kit/menu.svelte";
  import { agents } from "../../model/agents.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { pages } from "../../model/pages.svelte";
  import { palette, withTitle } from "../../widgets/palette.svelte";
  import { newChat } from "../../widgets/threads/tab-actions";
  import { continueWithItems } from "../../widgets/threads/thread-menu";

  interface Props {
    chat: Chat;
    thread: ThreadState;
    /** How many buttons fit besides the agent's. */
    buttonCount: number;
  }
  const { chat, thread, buttonCount }: Props = $props();

  interface AgentOption {
    label: string;
    name: string;
    items: () => MenuItem[];
  }

  function agentOption(
    label: string,
    offered: ChoiceOption[],
    current: string,
    choose: (id: string) => unknown,
  ): AgentOption {
    const item = ({ id, name, description }: ChoiceOption): MenuItem => ({
      label: name,
      hint: description ?? undefined,
      checked: id === current,
      run: () => choose(id),
    });
    return {
      label,
      name: offered.find((offer) => offer.id === current)?.name ?? current,
      items: () => offered.map(item),
    };
  }

  const optionsOfKind = (...kinds: string[]): AgentOption[] =>
    thread.choices
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ id, kind, name, offered, current }) =>
        agentOption(t("choice-kind", { kind, name }), offered, current, (value) =>
          chat.runInOrder((thread) => call("chat.set_option", { thread, choice: id, value })),
        ),
      );
  const mainOptions = $derived([
    ...optionsOfKind("model", "effort"),
    ...(thread.mode && thread.modes.length > 0
      ? [
          agentOption(t("mode"), thread.modes, thread.mode, (mode) =>
            chat.runInOrder((thread) => call("chat.set_mode", { thread, mode })),
          ),
        ]
      : []),
  ]);
  const overflowOptions = $derived([...mainOptions.slice(buttonCount), ...optionsOfKind("other")]);

  function agentItem(agent: AgentStatus): MenuItem {
    const checked = agent.id === agents.find(thread.agent)?.id;
    const needsNewChat = !checked && (thread.begun || chat.busy);
    const account = checked
      ? [thread.account?.details.join(" · "), agents.apiKeyNote(agent, thread.account)]
      : [];
    const hint = needsNewChat ? t("agent-in-new-chat") : account.filter(Boolean).join(". ");
    return {
      label: agent.name,
      hint: agent.program ? hint : agents.unavailableReason(agent),
      checked,
      run: async () => {
        if (needsNewChat) await newChat(agent.id);
        else if (!checked) {
          await call("chat.set_agent", { thread: chat.id, agent: agent.id });
          if (agent.program) await call("chat.start_agent", { thread: chat.id });
        }
      },
    };
  }

  function agentGroups(): MenuItem[][] {
    const all = agents.survey?.agents ?? [];
    return [
      all.filter((agent) => agent.program).map(agentItem),
      thread.begun
        ? continueWithItems(chat.id, thread.agent)
        : all.filter((agent) => !agent.program).map(agentItem),
      [
        {
          label: t("tools"),
          icon: Wrench,
          run: () => pages.show({ type: "tools", thread: chat.id }),
        },
        { label: t("agents-manage"), icon: Plug, run: () => pages.show({ type: "agents" }) },
      ],
    ];
  }

  palette.register(
    () =>
      chat.isActive &&
      [...mainOptions, ...optionsOfKind("other")].flatMap(({ label, items }) =>
        withTitle(label, items()),
      ),
  );

  function showMore(event: Event): void {
    const button = event.currentTarget as Element;
    const item = ({ label, name, items }: AgentOption): MenuItem => ({
      label: t("choice", { what: label, name }),
      run: () => openMenu(button, label, items()),
    });
    openMenu(event, t("choice-more"), overflowOptions.map(item));
  }
</script>

<ChoiceButton label={t("agent")} name={agents.nameOf(thread.agent)} groups={agentGroups} />
{#each mainOptions.slice(0, buttonCount) as { label, name, items }, index (index)}
  <ChoiceButton {label} {name} groups={() => [items()]} />
{/each}
{#if overflowOptions.length > 0}
  <IconButton
    icon={SlidersHorizontal}
    label={t("choice-more")}
    aria-haspopup="menu"
    onclick={showMore}
  />
{/if}
