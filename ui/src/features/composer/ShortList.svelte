<!-- A list that scrolls when it has no room, with a button that counts and reaches the items out of sight. -->
<script lang="ts">
  import { ChevronDown, ChevronUp } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/words";

  const { label, children }: { label: string; children: Snippet } = $props();

  let list: HTMLElement;
  let above = $state(0);
  let below = $state(0);

  /** An item is out of sight when its middle is. */
  function count(): void {
    const { top, bottom } = list.getBoundingClientRect();
    const boxes = Array.from(list.children, (item) => item.getBoundingClientRect());
    const middles = boxes.map((box) => box.top + box.height / 2);
    above = middles.filter((middle) => middle < top).length;
    below = middles.filter((middle) => middle > bottom).length;
  }

  $effect(() => {
    const sizes = new ResizeObserver(count);
    const items = new MutationObserver(count);
    sizes.observe(list);
    items.observe(list, { childList: true, subtree: true });
    return () => {
      sizes.disconnect();
      items.disconnect();
    };
  });

  function showMore(): void {
    const firstBelow = list.children[list.children.length - below];
    const distance =
      (firstBelow?.getBoundingClientRect().top ?? 0) - list.getBoundingClientRect().top;
    list.scrollTop = firstBelow ? list.scrollTop + distance : 0;
  }
</script>

<div>
  <!-- WebKit drops the role of a list that shows no bullets, unless it is spelled out. -->
  <ul bind:this={list} role="list" aria-label={label} onscroll={count}>{@render children()}</ul>
  {#if above + below > 0}
    <Button look="quiet" icon={below > 0 ? ChevronDown : ChevronUp} onclick={showMore}>
      {t("chips-more", { count: above + below })}
    </Button>
  {/if}
</div>

<style>
  div {
    margin-bottom: 5px;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--gap, 6px);
    max-height: calc(0.2 * (100vh - var(--covered)));
    padding: 0;
    overflow-y: auto;
  }
</style>
