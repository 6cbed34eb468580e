<!--
  The messages that a search found, by thread. The focus stays in the search box, whose keys move
  through them.
-->
<script lang="ts">
  import { untrack } from "svelte";
  import type { HTMLAttributes } from "svelte/elements";
  import type { ThreadHit } from "../../ipc";
  import { dependOn } from "../../kit/depend-on";
  import { t } from "../../kit/i18n";
  import { type Bindings, cursorKeys, handleKey } from "../../kit/keys";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { threadList } from "../../model/thread-list.svelte";
  import { titleOf } from "../../model/thread-status";
  import { windows } from "../../model/windows.svelte";
  import { selectThread } from "../../widgets/threads/tab-actions";
  import { threadIcon } from "../../widgets/threads/thread-icon";
  import { openThreadMenu } from "../../widgets/threads/thread-menu";
  import { formatAge } from "./age";
  import { type HitRow, hitRowsOf, isOption } from "./hit-rows";

  const { hits, id, now }: { hits: ThreadHit[]; id: string; now: number } = $props();

  const rows = $derived(hitRowsOf(hits));
  const options = $derived(rows.filter(isOption));
  let list: { reveal: (index: number) => void } | undefined = $state();
  /** The cursor follows its row when the order changes, and keeps its index when the row goes. */
  let cursor = $state.raw({ key: "", index: 0 });
  const activeIndex = $derived.by(() => {
    const found = options.findIndex((option) => option.key === cursor.key);
    return found >= 0 ? found : Math.min(cursor.index, options.length - 1);
  });
  const active = $derived(options[activeIndex]);

  $effect(() => {
    if (!threadList.query) return;
    cursor = { key: "", index: 0 };
    untrack(() => list?.reveal(0));
  });

  export function activeId(): string | undefined {
    return active && `${id}-${active.key}`;
  }

  export function keys(): Bindings {
    const menu = (): void => {
      const element = document.getElementById(activeId() ?? "");
      if (active && element) openThreadMenu(element, active.hit.thread);
    };
    return {
      ...cursorKeys(activeIndex, move),
      Enter: () => active && open(active),
      ContextMenu: menu,
      "Shift+F10": menu,
    };
  }

  function move(to: number): void {
    const row = options[Math.max(0, Math.min(options.length - 1, to))];
    if (!row) return;
    moveCursorTo(row);
    // The first option comes into view with its thread's title.
    list?.reveal(activeIndex === 0 ? 0 : rows.indexOf(row));
  }

  function moveCursorTo(row: HitRow): void {
    // The cursor keeps no key on "Show more", so that the first of the new messages takes its
    // place.
    cursor = { key: row.type === "more" ? "" : row.key, index: options.indexOf(row) };
  }

  async function open(row: HitRow): Promise<void> {
    const { thread } = row.hit;
    if (isOption(row)) moveCursorTo(row);
    if (row.type === "more") return threadList.loadMoreMessages(row.hit);
    await selectThread(thread);
    const message = row.type === "message" ? row.message : row.hit.messages[0];
    if (message)
      await windows.request(
        "chats",
        "showMessage",
        thread.id,
        message.position,
        message.excerpt[1],
      );
  }

  /** Runs while the last row is drawn, and again whenever the results change. */
  function loadMore(): void {
    dependOn(rows);
    untrack(() => void threadList.loadMoreHits());
  }

  function attributesOf(row: HitRow): HTMLAttributes<HTMLDivElement> {
    const pointer = {
      onclick: () => open(row),
      oncontextmenu: (event: Event) => openThreadMenu(event, row.hit.thread),
    };
    if (!isOption(row)) return { ...pointer, role: "presentation" };
    return {
      ...pointer,
      ...(row.type === "thread" ? {} : { "aria-description": titleOf(row.hit.thread) }),
      id: `${id}-${row.key}`,
      role: "option",
      "aria-selected": row === active,
      tabindex: row === active ? 0 : -1,
      onkeydown: (event) => handleKey(event, keys()),
    };
  }
</script>

<VirtualList
  bind:this={list}
  {id}
  role="listbox"
  aria-label={t("search-results")}
  items={rows}
  key={(row) => row.key}
  keepMounted={active ? rows.indexOf(active) : -1}
>
  {#snippet row(row, index)}
    <div
      class={["row", row.type]}
      {...attributesOf(row)}
      {@attach index === rows.length - 1 && loadMore}
    >
      {#if row.type === "thread"}
        {const { thread } = $derived(row.hit)}
        {const Glyph = $derived(threadIcon(thread))}
        <Glyph color="var(--dim)" />
        <span class="one-line">{titleOf(thread)}</span>
        <small class="dim">{formatAge(thread.updated, now)}</small>
      {:else if row.type === "message"}
        {const [before, found, after] = $derived(row.message.excerpt)}
        <p class="dim">{before}<mark>{found}</mark>{after}</p>
      {:else}
        <small>{t("show-more", { count: row.remaining })}</small>
      {/if}
    </div>
  {/snippet}
</VirtualList>

<style>
  .row {
    gap: 7px;
    padding: 0 6px;
  }
  .thread span {
    flex: 1;
    font-weight: 600;
  }
  .message,
  .more {
    height: auto;
    min-height: var(--row);
    padding: 4px 6px 4px calc(var(--icon) + 13px);
  }
  .more {
    color: var(--accent);
  }
  p {
    max-height: 2lh;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  p,
  small {
    font-size: calc(var(--size) - 1px);
  }
  .thread small {
    flex: none;
  }
  mark {
    background: none;
    color: var(--accent);
    font-weight: 650;
  }
</style>
