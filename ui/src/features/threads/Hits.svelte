<!-- The messages that a search found, by thread. The focus stays in its box, whose keys move through them. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { HTMLAttributes } from "svelte/elements";
  import type { Hit } from "../../ipc";
  import { type Bindings, cursorKeys, handleKey } from "../../kit/keys";
  import { iconOf } from "../../kit/providers";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import { select } from "../../model/tabs";
  import { openThreadMenu } from "../../model/thread-menu";
  import { threadList } from "../../model/threads.svelte";
  import { windows } from "../../model/windows.svelte";
  import { titleOf } from "../../model/workspace.svelte";
  import { age } from "./age";
  import { type HitRow, hitRowsOf, isOption } from "./hit-rows";

  const { hits, id, now }: { hits: Hit[]; id: string; now: number } = $props();

  const rows = $derived(hitRowsOf(hits));
  const options = $derived(rows.filter(isOption));
  let list: { reveal: (index: number) => void } | undefined = $state();
  /** The cursor stays with its row when the order changes, and in its place when the row goes. */
  let cursor = $state.raw({ key: "", place: 0 });
  const place = $derived.by(() => {
    const found = options.findIndex((it) => it.key === cursor.key);
    return found >= 0 ? found : Math.min(cursor.place, options.length - 1);
  });
  const active = $derived(options[place]);

  $effect(() => {
    if (!threadList.query) return;
    cursor = { key: "", place: 0 };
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
      ...cursorKeys(place, move),
      Enter: () => active && open(active),
      ContextMenu: menu,
      "Shift+F10": menu,
    };
  }

  function move(to: number): void {
    const row = options[Math.max(0, Math.min(options.length - 1, to))];
    if (!row) return;
    pointAt(row);
    // The first option comes into view with its thread's title.
    list?.reveal(place === 0 ? 0 : rows.indexOf(row));
  }

  function pointAt(row: HitRow): void {
    // The first of the new messages takes the place of Show more.
    cursor = { key: row.type === "more" ? "" : row.key, place: options.indexOf(row) };
  }

  async function open(row: HitRow): Promise<void> {
    const { thread } = row.hit;
    if (isOption(row)) pointAt(row);
    if (row.type === "more") return threadList.findMoreIn(row.hit);
    await select(thread);
    const message = row.type === "message" ? row.message : row.hit.messages[0];
    if (message)
      await windows.ask("chats", "showMessage", thread.id, message.position, message.excerpt[1]);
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
  keep={active ? rows.indexOf(active) : -1}
>
  {#snippet row(row, index)}
    <div
      class={["row", row.type]}
      {...attributesOf(row)}
      {@attach () => void (index === rows.length - 1 && untrack(() => threadList.findMore()))}
    >
      {#if row.type === "thread"}
        {const { thread } = $derived(row.hit)}
        {const Glyph = $derived(iconOf(thread))}
        <Glyph color="var(--dim)" />
        <span class="one-line">{titleOf(thread)}</span>
        <small class="dim">{age(thread.updated, now)}</small>
      {:else if row.type === "message"}
        {const [before, found, after] = $derived(row.message.excerpt)}
        <p class="dim">{before}<mark>{found}</mark>{after}</p>
      {:else}
        <small>{t("show-more", { count: row.left })}</small>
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
