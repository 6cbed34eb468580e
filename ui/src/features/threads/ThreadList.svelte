<script lang="ts">
  import { ChevronDown, ChevronRight, CornerDownRight } from "@lucide/svelte";
  import { tick, untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import type { ThreadSummary } from "../../ipc";
  import { cursorKeys, handleKey } from "../../kit/keys";
  import MenuRow from "../../kit/MenuRow.svelte";
  import { badgeOf, iconOf } from "../../kit/providers";
  import { readable } from "../../kit/readable";
  import ThreadBadge from "../../kit/ThreadBadge.svelte";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import { preferences } from "../../model/preferences.svelte";
  import { select } from "../../model/tabs";
  import { rename } from "../../model/thread-actions";
  import { openThreadMenu } from "../../model/thread-menu";
  import { threadList } from "../../model/threads.svelte";
  import { titleOf, workspace } from "../../model/workspace.svelte";
  import { age } from "./age";
  import { type Group, groupOf, type Row, rowsOf } from "./rows";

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
    if ("thread" in row) return select(row.thread);
    return closed.delete(row.key) || closed.add(row.key);
  }

  function onkeydown(event: KeyboardEvent, row: Row): void {
    const [element, thread] = [event.currentTarget as Element, "thread" in row && row.thread];
    const menu = (): unknown => thread && openThreadMenu(element, thread);
    handleKey(event, {
      ...cursorKeys(active, focus),
      Home: () => focus(0),
      End: () => focus(Infinity),
      ArrowRight: () => thread || closed.delete(row.key) || focus(active + 1),
      ArrowLeft: () =>
        "group" in row ? focus(rows.findIndex((it) => it.key === row.group)) : closed.add(row.key),
      Enter: () => activate(row),
      " ": () => activate(row),
      F2: () => thread && !thread.parent && rename(thread),
      ContextMenu: menu,
      "Shift+F10": menu,
    });
  }

  const nameOf = ({ of }: Group): string =>
    typeof of === "string" ? t("thread-group", { status: of }) : readable(of.name);
</script>

<VirtualList
  bind:this={list}
  role="tree"
  aria-label={t("threads")}
  items={rows}
  key={(row) => row.key}
  keep={active}
>
  {#snippet row(row, index)}
    {const shared = $derived({
      id: `${id}-${row.key}`,
      tabindex: index === active ? 0 : -1,
      onclick: () => activate(row),
      onfocus: () => (focused = row.key),
      onkeydown: (event: KeyboardEvent) => onkeydown(event, row),
    })}
    {#if "thread" in row}
      {const { thread } = $derived(row)}
      {const Glyph = $derived(thread.parent ? CornerDownRight : iconOf(thread))}
      <MenuRow
        name={titleOf(thread)}
        description={[t("activity", { badge: badgeOf(thread) }), age(thread.updated, now)].join(
          ", ",
        )}
        title={t("thread-hint", { title: titleOf(thread), project: readable(thread.project.name) })}
        depth={thread.parent ? 1 : 0}
        aria-level={thread.parent ? 3 : 2}
        selected={thread.id === workspace.current.selected}
        onmenu={(event) => openThreadMenu(event, thread)}
        {...shared}
      >
        <Glyph color="var(--dim)" />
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
  small {
    flex: none;
    font-size: calc(var(--size) - 1px);
  }
</style>
