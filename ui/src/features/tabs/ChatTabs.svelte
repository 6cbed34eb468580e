<!-- The row of chat and terminal tabs, with the buttons that open new ones. -->
<script lang="ts">
  import {
    ChevronDown,
    Command,
    CornerDownRight,
    Ellipsis,
    GitFork,
    Play,
    Plus,
    SquareTerminal,
    TriangleExclamationPoint,
    Undo2,
  } from "@lucide/svelte";
  import { call, type ThreadSummary } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { openMenu } from "../../kit/menu.svelte";
  import TabStrip from "../../kit/TabStrip.svelte";
  import { agents } from "../../model/agents.svelte";
  import { gitJob } from "../../model/git-job.svelte";
  import { processes } from "../../model/processes/processes.svelte";
  import { badgeOf, titleOf } from "../../model/thread-status";
  import { workspace } from "../../model/workspace.svelte";
  import { palette } from "../../widgets/palette.svelte";
  import { closeTabs, newChat, newTerminal, selectThread } from "../../widgets/threads/tab-actions";
  import { threadIcon } from "../../widgets/threads/thread-icon";
  import { openThreadMenu } from "../../widgets/threads/thread-menu";
  import ThreadBadge from "../../widgets/threads/ThreadBadge.svelte";

  const { tabs, selected, can_reopen, project } = $derived(workspace.current);
  const manyProjects = $derived(tabs.some((tab) => tab.project.id !== tabs[0]?.project.id));

  function describe(tab: ThreadSummary): string {
    const badge = badgeOf(tab);
    const parts = [
      manyProjects && displayName(tab.project.name),
      tab.production && t("tab-production"),
      badge !== "ready" && t("activity", { badge }),
    ];
    return parts.filter(Boolean).join(" · ");
  }

  function showMore(event: Event): void {
    const withTerminal =
      agents.survey?.agents.filter((agent) => agent.terminal && agent.program) ?? [];
    openMenu(
      event,
      t("more-tabs"),
      [
        {
          label: t("worktree-new"),
          icon: GitFork,
          run: () => project && gitJob.open({ type: "add", project, thread: null }),
        },
        { label: t("new-terminal"), icon: SquareTerminal, run: () => newTerminal() },
        ...withTerminal.map(({ id, name }) => ({
          label: t("new-agent-terminal", { agent: name }),
          icon: threadIcon({ agent: id, place: "terminal" }),
          run: () => newTerminal(id),
        })),
        { label: t("run-open"), icon: Play, run: () => (processes.choosingCommand = true) },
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
        icon: threadIcon(tab),
        checked: tab.id === selected,
        run: () => selectThread(tab),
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
  onselect={selectThread}
  onclose={closeTabs}
  onmenu={(event, tab) => openThreadMenu(event, tab, true)}
  onmove={(thread, to) => call("tab.move", { thread, to })}
>
  {#snippet content(tab)}
    {const Glyph = $derived(threadIcon(tab))}
    <Glyph color={tab.id === selected ? "var(--accent)" : undefined} />
    {#if tab.parent}<CornerDownRight />{:else if tab.place === "terminal"}<SquareTerminal />{/if}
    <span class="one-line">{titleOf(tab)}</span>
    {#if manyProjects}<small class="one-line dim" data-detail={displayName(tab.project.name)}
      ></small>{/if}
    {#if tab.production}<TriangleExclamationPoint color="var(--danger)" />{/if}
    <ThreadBadge thread={tab} />
  {/snippet}
  <IconButton icon={Plus} label={t("new-chat")} onclick={() => newChat()} />
  <IconButton icon={ChevronDown} label={t("more-tabs")} aria-haspopup="menu" onclick={showMore} />
  {#if workspace.activeTab}
    {const activeTab = $derived(workspace.activeTab)}
    <span class="last">
      <IconButton
        icon={Ellipsis}
        label={t("tab-actions")}
        aria-haspopup="menu"
        onclick={(event) => openThreadMenu(event, activeTab, true)}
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
