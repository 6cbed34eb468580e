<script lang="ts">
  import {
    ChevronDown,
    Command,
    CornerDownRight,
    Ellipsis,
    GitFork,
    Plus,
    SquareTerminal,
    TriangleExclamationPoint,
    Undo2,
  } from "@lucide/svelte";
  import { call, type ThreadSummary } from "../../ipc";
  import IconButton from "../../kit/IconButton.svelte";
  import { openMenu } from "../../kit/menu.svelte";
  import { badgeOf, iconOf } from "../../kit/providers";
  import { readable } from "../../kit/readable";
  import TabStrip from "../../kit/TabStrip.svelte";
  import ThreadBadge from "../../kit/ThreadBadge.svelte";
  import { t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import { gitWork } from "../../model/git-work.svelte";
  import { palette } from "../../model/palette.svelte";
  import { close, newChat, newTerminal, select } from "../../model/tabs";
  import { openThreadMenu } from "../../model/thread-menu";
  import { titleOf, workspace } from "../../model/workspace.svelte";

  const { tabs, selected, can_reopen, project } = $derived(workspace.current);
  const manyProjects = $derived(tabs.some((tab) => tab.project.id !== tabs[0]?.project.id));

  function describe(tab: ThreadSummary): string {
    const badge = badgeOf(tab);
    const parts = [
      manyProjects && readable(tab.project.name),
      tab.production && t("tab-production"),
      badge !== "ready" && t("activity", { badge }),
    ];
    return parts.filter(Boolean).join(" · ");
  }

  function showMore(event: Event): void {
    const withTerminal = agents.survey?.agents.filter((it) => it.terminal && it.program) ?? [];
    openMenu(
      event,
      t("more-tabs"),
      [
        {
          label: t("worktree-new"),
          icon: GitFork,
          run: () => project && gitWork.open({ type: "add", project, thread: null }),
        },
        { label: t("new-terminal"), icon: SquareTerminal, run: () => newTerminal() },
        ...withTerminal.map(({ id, name }) => ({
          label: t("new-agent-terminal", { agent: name }),
          icon: iconOf({ agent: id, place: "terminal" }),
          run: () => newTerminal(id),
        })),
        {
          label: t("reopen-tab"),
          icon: Undo2,
          disabled: !can_reopen,
          run: () => call("tab.reopen", {}),
        },
        { label: t("palette"), icon: Command, run: () => (palette.open = true) },
      ],
      tabs.map((tab) => ({
        label: titleOf(tab),
        hint: describe(tab),
        icon: iconOf(tab),
        checked: tab.id === selected,
        run: () => select(tab),
      })),
    );
  }
</script>

<TabStrip
  label={t("chats")}
  {tabs}
  {selected}
  key={(tab) => tab.id}
  name={titleOf}
  {describe}
  onselect={select}
  onclose={close}
  onmenu={(event, tab) => openThreadMenu(event, tab, true)}
  onmove={(thread, to) => call("tab.move", { thread, to })}
>
  {#snippet face(tab)}
    {const Glyph = $derived(iconOf(tab))}
    <Glyph color={tab.id === selected ? "var(--accent)" : undefined} />
    {#if tab.parent}<CornerDownRight />{:else if tab.place === "terminal"}<SquareTerminal />{/if}
    <span class="one-line">{titleOf(tab)}</span>
    {#if manyProjects}<small class="one-line dim" data-detail={readable(tab.project.name)}
      ></small>{/if}
    {#if tab.production}<TriangleExclamationPoint color="var(--danger)" />{/if}
    <ThreadBadge thread={tab} />
  {/snippet}
  <IconButton icon={Plus} label={t("new-chat")} onclick={() => newChat()} />
  <IconButton icon={ChevronDown} label={t("more-tabs")} aria-haspopup="menu" onclick={showMore} />
  {#if workspace.front}
    {const front = $derived(workspace.front)}
    <span class="last">
      <IconButton
        icon={Ellipsis}
        label={t("tab-actions")}
        aria-haspopup="menu"
        onclick={(event) => openThreadMenu(event, front, true)}
      />
    </span>
  {/if}
</TabStrip>

<style>
  small {
    flex: none;
    max-width: 90px;
    padding: 0 5px;
    border-radius: 4px;
    background: var(--hover);
  }
  .last {
    flex: none;
    margin-left: auto;
  }
</style>
