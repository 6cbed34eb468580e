<!-- The messages that a search found. The focus stays in its box, whose keys move through them. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Hit } from "../../ipc";
  import { type Bindings, cursorKeys, handleKey } from "../../kit/keys";
  import { iconOf } from "../../kit/providers";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import { select } from "../../model/tabs";
  import { threadList } from "../../model/threads.svelte";
  import { windows } from "../../model/windows.svelte";
  import { titleOf } from "../../model/workspace.svelte";
  import { age } from "./age";

  const { hits, id, now }: { hits: Hit[]; id: string; now: number } = $props();

  let list: { reveal: (index: number) => void } | undefined = $state();
  let active = $state(0);

  $effect(() => {
    if (threadList.query) untrack(() => move(0));
  });

  export function activeId(): string {
    return `${id}-${active}`;
  }

  export function keys(): Bindings {
    return {
      ...cursorKeys(active, move),
      Enter: () => open(active),
    };
  }

  function move(to: number): void {
    active = Math.max(0, Math.min(hits.length - 1, to));
    list?.reveal(active);
  }

  async function open(index: number): Promise<void> {
    const hit = hits[(active = index)];
    if (!hit) return;
    await select(hit.thread);
    if (hit.position !== null)
      await windows.ask("chats", "showMessage", hit.thread.id, hit.position, hit.excerpt[1]);
  }
</script>

<VirtualList
  bind:this={list}
  {id}
  role="listbox"
  aria-label={t("search-results")}
  items={hits}
  key={(_, index) => String(index)}
  keep={active}
>
  {#snippet row({ thread, excerpt: [before, found, after] }, index)}
    {const Glyph = $derived(iconOf(thread))}
    <div
      id="{id}-{index}"
      class="row"
      role="option"
      aria-selected={index === active}
      tabindex={index === active ? 0 : -1}
      onclick={() => open(index)}
      onkeydown={(event) => handleKey(event, keys())}
      {@attach () => void (index === hits.length - 1 && untrack(() => threadList.findMore()))}
    >
      <Glyph color="var(--dim)" />
      <span class="one-line">{titleOf(thread)}</span>
      <small class="dim">{age(thread.updated, now)}</small>
      <p class="dim">{before}<mark>{found}</mark>{after}</p>
    </div>
  {/snippet}
</VirtualList>

<style>
  .row {
    display: grid;
    grid-template-columns: auto 1fr auto;
    gap: 1px 7px;
    height: auto;
    padding: 6px;
  }
  p {
    grid-column: 2 / -1;
    max-height: 2lh;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  p,
  small {
    font-size: calc(var(--size) - 1px);
  }
  mark {
    background: none;
    color: var(--accent);
    font-weight: 650;
  }
</style>
