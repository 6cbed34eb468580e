<!-- A list whose rows differ in height and hold state. A long one grows on request. -->
<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import Button from "./Button.svelte";
  import { t } from "./words";

  interface Props {
    label: string;
    items: readonly Item[];
    row: Snippet<[Item]>;
  }
  const { label, items, row }: Props = $props();

  const STEP = 100;
  let shown = $state(STEP);
</script>

<ul role="list" aria-label={label}>
  {#each items.slice(0, shown) as item (item)}<li>{@render row(item)}</li>{/each}
  {#if items.length > shown}
    <li>
      <Button look="quiet" onclick={() => (shown += STEP)}>
        {t("show-more", { count: items.length - shown })}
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
