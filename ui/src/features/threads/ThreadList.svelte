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
  import IconButton from "../../kit/IconButton.svelte";
  import { type Bindings, cursorKeys, handleKey, isMac } from "../../kit/keys";
  import { openMenu } from "../../kit/menu.svelte";
  import MenuRow from "../../kit/MenuRow.svelte";
  import { badgeOf, iconOf } from "../../kit/providers";
  import { readable } from "../../kit/readable";
  import ThreadBadge from "../../kit/ThreadBadge.svelte";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import { preferences } from "../../model/preferences.svelte";
  import { select } from "../../model/tabs";
  import { deleteThreads, rename } from "../../model/thread-actions";
  import { deleteItem, openListMenu } from "../../model/thread-menu";
  import { threadList } from "../../model/threads.svelte";
  import { titleOf, workspace } from "../../model/workspace.svelte";
  import { age } from "./age";
  import { type Group, groupOf, type Row, rowsOf } from "./rows";
  import { Selection } from "./selection.svelte";

  const { all, now }: { all: ThreadSummary[]; now: number } = $props();

  const id = $props.id();
  const closed = new SvelteSet(["archived"]);
  const byStatus = $derived(preferences.current.threads_by_status);
  const rows = $derived(rowsOf(all, byStatus, (group) => !closed.has(group)));
  let list: { reveal: (index: number) => void } | undefined = $state();
  let focused = $state("");
  const active = $derived(
    Math.max(
      0,
      rows.findIndex((row) => row.key === focused),
    ),
  );

  const selection = new Selection(() =>
    rows.flatMap((row) => ("thread" in row && !row.thread.parent ? row.thread : [])),
  );

  // When the row with the focus is deleted, the one that takes its place gets the focus.
  let lastPlace = 0;
  $effect(() => {
    if (rows[active]?.key === focused) lastPlace = active;
    else if (focused && document.activeElement === document.body) untrack(() => focus(lastPlace));
  });

  $effect(() => {
    const wanted = all.find((it) => it.id === threadList.wanted);
    if (!wanted) return;
    untrack(() => {
      closed.delete(groupOf(all.find((it) => it.id === wanted.parent) ?? wanted, byStatus));
      threadList.wanted = null;
      void focus(rows.findIndex((row) => row.key === wanted.id));
    });
  });

  export async function focus(index = active): Promise<void> {
    focused = rows[Math.max(0, Math.min(rows.length - 1, index))]?.key ?? "";
    await tick();
    list?.reveal(active);
    document.getElementById(`${id}-${focused}`)?.focus({ preventScroll: true });
  }

  function activate(row: Row): unknown {
    focused = row.key;
    if (!("thread" in row)) return closed.delete(row.key) || closed.add(row.key);
    return selection.active ? selection.toggle(row.thread) : select(row.thread);
  }

  function onclick(event: MouseEvent, row: Row): unknown {
    const adds = isMac ? event.metaKey : event.ctrlKey;
    if (!("thread" in row) || !(adds || event.shiftKey)) return activate(row);
    // The open thread's row is highlighted, so a selection begins with it as it would with a file.
    const open = all.find((it) => it.id === workspace.current.selected);
    if (!selection.active && open && open.id !== row.key) selection.toggle(open);
    focused = row.key;
    return adds ? selection.toggle(row.thread) : selection.extend(row.key, row.thread);
  }

  function onmenu(from: Event | Element, thread: ThreadSummary): void {
    const subjects = selection.subjects(thread);
    if (selection.has(thread))
      openMenu(from, t("selected", { count: subjects.length }), [
        deleteItem(subjects, endSelection),
      ]);
    else openListMenu(from, thread, () => selection.toggle(thread));
  }

  /** The bar's buttons go with it, so the focus returns to the list. */
  function endSelection(): void {
    selection.end();
    void focus();
  }

  async function extendTo(index: number): Promise<void> {
    const from = rows[active];
    await focus(index);
    const passed = [rows[active], from].find((it) => it && "thread" in it && !it.thread.parent);
    if (from && passed && "thread" in passed) selection.extend(from.key, passed.thread);
  }

  function threadKeys(element: Element, thread: ThreadSummary): Bindings {
    const menu = (): void => onmenu(element, thread);
    const remove = (): Promise<void> =>
      deleteThreads(selection.subjects(thread), () => selection.end());
    const own = {
      F2: () => rename(thread),
      "Mod+ ": () => selection.toggle(thread),
      Delete: remove,
      "Mod+Backspace": remove,
    };
    return { ContextMenu: menu, "Shift+F10": menu, ...(thread.parent ? {} : own) };
  }

  function onkeydown(event: KeyboardEvent, row: Row): void {
    const moves = (move: (to: number) => unknown): Bindings => ({
      ...cursorKeys(active, move),
      Home: () => move(0),
      End: () => move(Infinity),
    });
    const extending = Object.entries(moves(extendTo)).map(([key, run]) => [`Shift+${key}`, run]);
    handleKey(event, {
      ...moves(focus),
      ...Object.fromEntries(extending),
      ArrowRight: () => "thread" in row || closed.delete(row.key) || focus(active + 1),
      ArrowLeft: () =>
        "group" in row ? focus(rows.findIndex((it) => it.key === row.group)) : closed.add(row.key),
      Enter: () => activate(row),
      " ": () => activate(row),
      "Mod+a": () => selection.chooseAll(),
      Escape: selection.active ? () => selection.end() : undefined,
      ...("thread" in row ? threadKeys(event.currentTarget as Element, row.thread) : {}),
    });
  }

  const nameOf = ({ of }: Group): string =>
    typeof of === "string" ? t("thread-group", { status: of }) : readable(of.name);
</script>

<VirtualList
  bind:this={list}
  role="tree"
  aria-label={t("threads")}
  aria-multiselectable="true"
  items={rows}
  key={(row) => row.key}
  keep={active}
>
  {#snippet row(row, index)}
    {const shared = $derived({
      id: `${id}-${row.key}`,
      tabindex: index === active ? 0 : -1,
      onclick: (event: MouseEvent) => onclick(event, row),
      onfocus: () => (focused = row.key),
      onkeydown: (event: KeyboardEvent) => onkeydown(event, row),
    })}
    {#if "thread" in row}
      {const { thread } = $derived(row)}
      {const Glyph = $derived(thread.parent ? CornerDownRight : iconOf(thread))}
      {const chosen = $derived(selection.has(thread))}
      <MenuRow
        name={titleOf(thread)}
        description={[t("activity", { badge: badgeOf(thread) }), age(thread.updated, now)].join(
          ", ",
        )}
        title={t("thread-hint", { title: titleOf(thread), project: readable(thread.project.name) })}
        depth={thread.parent ? 1 : 0}
        aria-level={thread.parent ? 3 : 2}
        selected={selection.active ? chosen : thread.id === workspace.current.selected}
        onmenu={(event) => onmenu(event, thread)}
        {...shared}
      >
        {#if chosen}
          <SquareCheck color="var(--accent)" />
        {:else if selection.active && !thread.parent}
          <Square color="var(--dim)" />
        {:else}
          <Glyph color="var(--dim)" />
        {/if}
        <span class={["title one-line", { unread: thread.unread }]}>{titleOf(thread)}</span>
        <ThreadBadge {thread} />
        <small class="dim" data-detail={age(thread.updated, now)}></small>
      </MenuRow>
    {:else}
      <div
        class="row group dim"
        role="treeitem"
        aria-label={nameOf(row)}
        aria-level="1"
        aria-selected="false"
        aria-expanded={row.open}
        title={typeof row.of === "string" ? undefined : readable(row.of.path)}
        {...shared}
      >
        {#if row.open}<ChevronDown />{:else}<ChevronRight />{/if}
        <span class="one-line">{nameOf(row)}</span>
        <small data-detail={row.count}></small>
      </div>
    {/if}
  {/snippet}
</VirtualList>

{#if selection.active}
  {const count = $derived(selection.chosen.length)}
  <div class="selection" role="group" aria-label={t("selection")}>
    <span class="title one-line" aria-live="polite">{t("selected", { count })}</span>
    <IconButton
      icon={Trash2}
      label={t("delete-threads", { count })}
      disabled={count === 0}
      onclick={() => deleteThreads(selection.chosen, endSelection)}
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
