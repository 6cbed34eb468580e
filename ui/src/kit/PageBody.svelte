<!-- The scrolling column of a page of headings and lists. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { children }: { children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div class="scroller" tabindex="0"><div class="sheet">{@render children()}</div></div>

<style>
  .scroller {
    overflow-y: auto;
  }
  .sheet {
    display: grid;
    justify-items: start;
    gap: 12px;
    max-width: 680px;
    margin: auto;
    padding: 14px;
  }
  .sheet > :global(h3) {
    font-size: inherit;
    font-weight: 600;
  }
  .sheet > :global(h3:not(:first-child)) {
    margin-top: 10px;
  }
  .sheet > :global(ul) {
    width: 100%;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  .sheet > :global([role="alert"]) {
    color: var(--danger);
  }
</style>
