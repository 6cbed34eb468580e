<!-- A list that grows by a page on request. It suits rows that differ in height and hold state. -->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import Button from "./Button.svelte";
  import { t } from "./i18n";

  interface Props {
    label: string;
    items: readonly Item[];
    row: Snippet<[Item]>;
  }
  const { label, items, row }: Props = $props();

  const PAGE_SIZE = 100;
  let shownCount = $state(PAGE_SIZE);
</script>

<ul role="list" aria-label={label}>
  {#each items.slice(0, shownCount) as item (item)}<li>{@render row(item)}</li>{/each}
  {#if items.length > shownCount}
    <li>
      <Button look="quiet" onclick={() => (shownCount += PAGE_SIZE)}>
        {t("show-more", { count: items.length - shownCount })}
      </Button>
    </li>
  {/if}
</ul>

<style>
  ul {
    min-height: calc(var(--row) + 10px);
    padding: 4px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    list-style: none;
  }
</style>
