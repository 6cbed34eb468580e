<!-- A scrolling list with an ARIA role, of which only the rows in view are drawn. -->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import type { HTMLAttributes } from "svelte/elements";
  import { Virtualizer, type VirtualizerHandle } from "virtua/svelte";

  interface Props extends Omit<HTMLAttributes<HTMLDivElement>, "children"> {
    items: readonly Item[];
    key: (item: Item, index: number) => string;
    /** The index of a row that stays drawn, because it may hold the focus. */
    keepMounted?: number;
    /** The usual height of a row in pixels, if it isn't that of `.row`. */
    itemSize?: number;
    row: Snippet<[Item, number]>;
  }
  const { items, key, keepMounted = -1, itemSize, row, ...rest }: Props = $props();

  const rowHeight =
    parseInt(getComputedStyle(document.documentElement).getPropertyValue("--row")) || undefined;
  // The virtualizer hides a row until it is measured, and a hidden row can't take the focus. The
  // height is known here, so rows are always visible.
  const ITEM_PROPS = { role: "presentation", style: { visibility: "visible" } };

  let virtualizer: VirtualizerHandle | undefined = $state();

  export function reveal(index: number, align: "nearest" | "start" = "nearest"): void {
    virtualizer?.scrollToIndex(index, { align });
  }
</script>

<!-- WebKit takes away a tree's or a list's role if a plain element stands between it and its rows. -->
<div {...rest} {@attach (list) => list.firstElementChild?.setAttribute("role", "presentation")}>
  <Virtualizer
    bind:this={virtualizer}
    data={items}
    getKey={key}
    keepMounted={keepMounted >= 0 && keepMounted < items.length ? [keepMounted] : []}
    itemProps={() => ITEM_PROPS}
    itemSize={itemSize ?? rowHeight}
    children={row}
  />
</div>

<style>
  div {
    flex: 1;
    min-height: 0;
    padding: 0 6px;
    overflow: hidden auto;
    contain: strict;
  }
</style>
