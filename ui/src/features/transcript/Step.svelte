<!-- One dimmed line in the transcript, which expands to show more. -->
<script lang="ts">
  import { ChevronDown, ChevronRight } from "@lucide/svelte";
  import type { Snippet } from "svelte";

  interface Props {
    summary: Snippet;
    /** Whether there is nothing to expand. */
    summaryOnly?: boolean;
    startsOpen?: boolean;
    onopen?: () => void;
    children: Snippet;
  }
  const { summary, summaryOnly = false, startsOpen = false, onopen, children }: Props = $props();

  let openedByUser: boolean | undefined = $state();
  const open = $derived(openedByUser ?? startsOpen);

  function toggle(): void {
    openedByUser = !open;
    if (openedByUser) onopen?.();
  }
</script>

{#if summaryOnly}
  <div class="summary dim">{@render summary()}</div>
{:else}
  <button class="summary dim" aria-expanded={open} onclick={toggle}>
    {@render summary()}
    {#if open}<ChevronDown />{:else}<ChevronRight />{/if}
  </button>
  {#if open}<div class="more"><div>{@render children()}</div></div>{/if}
{/if}

<style>
  .summary {
    display: flex;
    align-items: center;
    gap: 7px;
    max-width: 100%;
    min-height: calc(var(--row) - 4px);
    border-radius: 4px;
    outline-offset: 1px;
  }
  button:hover {
    color: var(--text);
  }
  .more {
    padding: 2px 0 8px calc(var(--icon) + 7px);
  }
  .more > div {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 9px;
    background: var(--sunken);
  }
</style>
