<!--
  A list that scrolls when it has no room, with a button that counts the items out of sight and
  scrolls to them.
-->
<script lang="ts">
  import { ChevronDown, ChevronUp } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";

  const { label, children }: { label: string; children: Snippet } = $props();

  let list: HTMLElement;
  let above = $state(0);
  let below = $state(0);

  /** Counts the items whose middle is above or below the visible part. */
  function countHidden(): void {
    const { top, bottom } = list.getBoundingClientRect();
    const boxes = Array.from(list.children, (item) => item.getBoundingClientRect());
    const middles = boxes.map((box) => box.top + box.height / 2);
    above = middles.filter((middle) => middle < top).length;
    below = middles.filter((middle) => middle > bottom).length;
  }

  $effect(() => {
    const resizeObserver = new ResizeObserver(countHidden);
    const mutationObserver = new MutationObserver(countHidden);
    resizeObserver.observe(list);
    mutationObserver.observe(list, { childList: true, subtree: true });
    return () => {
      resizeObserver.disconnect();
      mutationObserver.disconnect();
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
  <ul bind:this={list} role="list" aria-label={label} onscroll={countHidden}>
    {@render children()}
  </ul>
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
