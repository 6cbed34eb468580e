<!-- The agent, and its model, effort and mode. What there is no room for is in the last menu. -->
<script lang="ts">
  import { Plug, SlidersHorizontal, Wrench } from "@lucide/svelte";
  import { type AgentStatus, call, type Offer, type ThreadState } from "../../ipc";
  import ChoiceButton from "../../kit/ChoiceButton.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { type MenuItem, openMenu } from "../../kit/menu.svelte";
  import { t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { pages } from "../../model/page.svelte";
  import { palette, under } from "../../model/palette.svelte";
  import { newChat } from "../../model/tabs";
  import { handOvers } from "../../model/thread-menu";

  interface Props {
    chat: Chat;
    thread: ThreadState;
    /** For how many buttons besides the agent's. */
    room: number;
  }
  const { chat, thread, room }: Props = $props();

  interface Setting {
    what: string;
    name: string;
    items: () => MenuItem[];
  }

  function setting(
    what: string,
    offered: Offer[],
    current: string,
    choose: (id: string) => unknown,
  ): Setting {
    const item = ({ id, name, description }: Offer): MenuItem => ({
      label: name,
      hint: description ?? undefined,
      checked: id === current,
      run: () => choose(id),
    });
    return {
      what,
      name: offered.find((it) => it.id === current)?.name ?? current,
      items: () => offered.map(item),
    };
  }

  const ofKind = (...kinds: string[]): Setting[] =>
    thread.choices
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ id, kind, name, offered, current }) =>
        setting(t("choice-kind", { kind, name }), offered, current, (value) =>
          chat.change((thread) => call("chat.set_option", { thread, choice: id, value })),
        ),
      );
  const main = $derived([
    ...ofKind("model", "effort"),
    ...(thread.mode && thread.modes.length > 0
      ? [
          setting(t("mode"), thread.modes, thread.mode, (mode) =>
            chat.change((thread) => call("chat.set_mode", { thread, mode })),
          ),
        ]
      : []),
  ]);
  const more = $derived([...main.slice(room), ...ofKind("other")]);

  function agentItem(agent: AgentStatus): MenuItem {
    const checked = agent.id === agents.of(thread.agent)?.id;
    const needsNewChat = !checked && (thread.begun || chat.busy);
    const account = checked
      ? [thread.account?.details.join(" · "), agents.keyNote(agent, thread.account)]
      : [];
    const hint = needsNewChat ? t("agent-in-new-chat") : account.filter(Boolean).join(". ");
    return {
      label: agent.name,
      hint: agent.program ? hint : agents.lack(agent),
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
      all.filter((it) => it.program).map(agentItem),
      thread.begun
        ? handOvers(chat.id, thread.agent)
        : all.filter((it) => !it.program).map(agentItem),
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

  palette.offer(
    () =>
      chat.inFront &&
      [...main, ...ofKind("other")].flatMap(({ what, items }) => under(what, items())),
  );

  function showMore(event: Event): void {
    const button = event.currentTarget as Element;
    const item = ({ what, name, items }: Setting): MenuItem => ({
      label: t("choice", { what, name }),
      run: () => openMenu(button, what, items()),
    });
    openMenu(event, t("choice-more"), more.map(item));
  }
</script>

<ChoiceButton what={t("agent")} name={agents.nameOf(thread.agent)} groups={agentGroups} />
{#each main.slice(0, room) as { what, name, items }, index (index)}
  <ChoiceButton {what} {name} groups={() => [items()]} />
{/each}
{#if more.length > 0}
  <IconButton
    icon={SlidersHorizontal}
    label={t("choice-more")}
    aria-haspopup="menu"
    onclick={showMore}
  />
{/if}
