<!-- The tree of all threads, in groups, with its keys, menus and selection. -->
<script lang="ts">
  import {
    ChevronDown,
    ChevronRight,
    CornerDownRight,
    Square,
    SquareCheck,
    Trash2,
    X,
  } from "@lucide/svelte";
  import { tick, untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import type { ThreadSummary } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { type Bindings, cursorKeys, handleKey, isMac } from "../../kit/keys";
  import { openMenu } from "../../kit/menu.svelte";
  import MenuRow from "../../kit/MenuRow.svelte";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { preferences } from "../../model/preferences.svelte";
  import { threadList } from "../../model/thread-list.svelte";
  import { badgeOf, titleOf } from "../../model/thread-status";
  import { workspace } from "../../model/workspace.svelte";
  import { selectThread } from "../../widgets/threads/tab-actions";
  import { deleteThreads, renameThread } from "../../widgets/threads/thread-actions";
  import { threadIcon } from "../../widgets/threads/thread-icon";
  import { deleteItem, openListMenu } from "../../widgets/threads/thread-menu";
  import ThreadBadge from "../../widgets/threads/ThreadBadge.svelte";
  import { formatAge } from "./age";
  import { groupOf, type GroupRow, type ThreadListRow, threadRowsOf } from "./thread-rows";
  import { ThreadSelection } from "./thread-selection.svelte";

  const { all, now }: { all: ThreadSummary[]; now: number } = $props();

  const id = $props.id();
  const collapsed = new SvelteSet(["archived"]);
  const byStatus = $derived(preferences.current.threads_by_status);
  const rows = $derived(threadRowsOf(all, byStatus, (group) => !collapsed.has(group)));
  let list: { reveal: (index: number) => void } | undefined = $state();
  let focusedKey = $state("");
  const focusedIndex = $derived(rows.findIndex((row) => row.key === focusedKey));
  const activeIndex = $derived(Math.max(0, focusedIndex));

  const selection = new ThreadSelection(() =>
    rows.flatMap((row) => ("thread" in row && !row.thread.parent ? row.thread : [])),
  );

  // When the row with the focus is deleted, the one that takes its place gets the focus.
  let lastIndex = 0;
  $effect(() => {
    if (rows[activeIndex]?.key === focusedKey) lastIndex = activeIndex;
    else if (focusedKey && document.activeElement === document.body)
      untrack(() => focus(lastIndex));
  });

  $effect(() => {
    const toReveal = all.find((thread) => thread.id === threadList.threadToReveal);
    if (!toReveal) return;
    untrack(() => {
      collapsed.delete(
        groupOf(all.find((thread) => thread.id === toReveal.parent) ?? toReveal, byStatus),
      );
      threadList.threadToReveal = null;
      void focus(rows.findIndex((row) => row.key === toReveal.id));
    });
  });

  export async function focus(index = activeIndex): Promise<void> {
    focusedKey = rows[Math.max(0, Math.min(rows.length - 1, index))]?.key ?? "";
    await tick();
    list?.reveal(activeIndex);
    document.getElementById(`${id}-${focusedKey}`)?.focus({ preventScroll: true });
  }

  async function activate(row: ThreadListRow): Promise<void> {
    focusedKey = row.key;
    if (!("thread" in row)) toggleGroup(row.key);
    else if (selection.active) selection.toggle(row.thread);
    else await selectThread(row.thread);
  }

  function toggleGroup(key: string): void {
    if (collapsed.has(key)) collapsed.delete(key);
    else collapsed.add(key);
  }

  /** Expands a group, or moves into one that is already expanded. */
  function expandOrEnter(row: ThreadListRow): void {
    if ("thread" in row) return;
    if (collapsed.has(row.key)) collapsed.delete(row.key);
    else void focus(activeIndex + 1);
  }

  /** Collapses a group, or moves from a thread to its group. */
  function collapseOrLeave(row: ThreadListRow): void {
    if ("group" in row) void focus(rows.findIndex((other) => other.key === row.group));
    else collapsed.add(row.key);
  }

  function onclick(event: MouseEvent, row: ThreadListRow): unknown {
    const togglesSelection = isMac ? event.metaKey : event.ctrlKey;
    if (!("thread" in row) || !(togglesSelection || event.shiftKey)) return activate(row);
    // The open thread's row is highlighted, so a selection begins with it as it would with a file.
    const openThread = all.find((thread) => thread.id === workspace.current.selected);
    if (!selection.active && openThread && openThread.id !== row.key) selection.toggle(openThread);
    focusedKey = row.key;
    return togglesSelection ? selection.toggle(row.thread) : selection.extend(row.key, row.thread);
  }

  function onmenu(from: Event | Element, thread: ThreadSummary): void {
    const targets = selection.targetsOf(thread);
    if (selection.has(thread))
      openMenu(from, t("selected", { count: targets.length }), [deleteItem(targets, endSelection)]);
    else openListMenu(from, thread, () => selection.toggle(thread));
  }

  /** Ends the selection. That removes its bar's buttons, so the focus returns to the list. */
  function endSelection(): void {
    selection.end();
    void focus();
  }

  async function extendTo(index: number): Promise<void> {
    const from = rows[activeIndex];
    await focus(index);
    const rangeEnd = [rows[activeIndex], from].find(
      (row) => row && "thread" in row && !row.thread.parent,
    );
    if (from && rangeEnd && "thread" in rangeEnd) selection.extend(from.key, rangeEnd.thread);
  }

  function threadKeys(element: Element, thread: ThreadSummary): Bindings {
    const menu = (): void => onmenu(element, thread);
    const remove = (): Promise<void> =>
      deleteThreads(selection.targetsOf(thread), () => selection.end());
    const topLevelKeys = {
      F2: () => renameThread(thread),
      "Mod+ ": () => selection.toggle(thread),
      Delete: remove,
      "Mod+Backspace": remove,
    };
    return { ContextMenu: menu, "Shift+F10": menu, ...(thread.parent ? {} : topLevelKeys) };
  }

  function onkeydown(event: KeyboardEvent, row: ThreadListRow): void {
    const moves = (move: (to: number) => unknown): Bindings => ({
      ...cursorKeys(activeIndex, move),
      Home: () => move(0),
      End: () => move(Infinity),
    });
    const extending = Object.entries(moves(extendTo)).map(([key, run]) => [`Shift+${key}`, run]);
    handleKey(event, {
      ...moves(focus),
      ...Object.fromEntries(extending),
      ArrowRight: () => expandOrEnter(row),
      ArrowLeft: () => collapseOrLeave(row),
      Enter: () => activate(row),
      " ": () => activate(row),
      "Mod+a": () => selection.selectAll(),
      Escape: selection.active ? () => selection.end() : undefined,
      ...("thread" in row ? threadKeys(event.currentTarget as Element, row.thread) : {}),
    });
  }

  const nameOf = ({ subject }: GroupRow): string =>
    typeof subject === "string"
      ? t("thread-group", { status: subject })
      : displayName(subject.name);
</script>

<VirtualList
  bind:this={list}
  role="tree"
  aria-label={t("threads")}
  aria-multiselectable="true"
  items={rows}
  key={(row) => row.key}
  keepMounted={activeIndex}
>
  {#snippet row(row, index)}
    {const rowAttributes = $derived({
      id: `${id}-${row.key}`,
      tabindex: index === activeIndex ? 0 : -1,
      onclick: (event: MouseEvent) => onclick(event, row),
      onfocus: () => (focusedKey = row.key),
      onkeydown: (event: KeyboardEvent) => onkeydown(event, row),
    })}
    {#if "thread" in row}
      {const { thread } = $derived(row)}
      {const Glyph = $derived(thread.parent ? CornerDownRight : threadIcon(thread))}
      {const isSelected = $derived(selection.has(thread))}
      <MenuRow
        name={titleOf(thread)}
        description={[
          t("activity", { badge: badgeOf(thread) }),
          formatAge(thread.updated, now),
        ].join(", ")}
        title={t("thread-hint", {
          title: titleOf(thread),
          project: displayName(thread.project.name),
        })}
        depth={thread.parent ? 1 : 0}
        aria-level={thread.parent ? 3 : 2}
        selected={selection.active ? isSelected : thread.id === workspace.current.selected}
        onmenu={(event) => onmenu(event, thread)}
        {...rowAttributes}
      >
        {#if isSelected}
          <SquareCheck color="var(--accent)" />
        {:else if selection.active && !thread.parent}
          <Square color="var(--dim)" />
        {:else}
          <Glyph color="var(--dim)" />
        {/if}
        <span class={["title one-line", { unread: thread.unread }]}>{titleOf(thread)}</span>
        <ThreadBadge {thread} />
        <small class="dim" data-detail={formatAge(thread.updated, now)}></small>
      </MenuRow>
    {:else}
      <div
        class="row group dim"
        role="treeitem"
        aria-label={nameOf(row)}
        aria-level="1"
        aria-selected="false"
        aria-expanded={row.open}
        title={typeof row.subject === "string" ? undefined : displayName(row.subject.path)}
        {...rowAttributes}
      >
        {#if row.open}<ChevronDown />{:else}<ChevronRight />{/if}
        <span class="one-line">{nameOf(row)}</span>
        <small data-detail={row.count}></small>
      </div>
    {/if}
  {/snippet}
</VirtualList>

{#if selection.active}
  {const count = $derived(selection.selected.length)}
  <div class="selection" role="group" aria-label={t("selection")}>
    <span class="title one-line" aria-live="polite">{t("selected", { count })}</span>
    <IconButton
      icon={Trash2}
      label={t("delete-threads", { count })}
      disabled={count === 0}
      onclick={() => deleteThreads(selection.selected, endSelection)}
    />
    <IconButton icon={X} label={t("select-done")} onclick={endSelection} />
  </div>
{/if}

<style>
  .title {
    flex: 1;
  }
  .unread,
  .group span {
    font-weight: 600;
  }
  .group {
    gap: 7px;
    padding: 0 6px;
  }
  .selection {
    display: flex;
    align-items: center;
    padding: 4px 5px 4px 13px;
    border-top: 1px solid var(--line);
    background: var(--raised);
  }
  small {
    flex: none;
    font-size: calc(var(--size) - 1px);
  }
</style>
