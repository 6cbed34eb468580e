<!-- The frame of a chip, as an item of a list. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    icon: Snippet;
    name: Snippet;
    /** A short note on what is wrong with the chip. */
    warning?: string;
    /** The chip's buttons. */
    children?: Snippet;
  }
  const { title, icon, name, warning, children }: Props = $props();
</script>

<li {title} class={{ bare: !children, warning }}>
  {@render icon()}
  <span class="one-line">{@render name()}</span>
  {#if warning}<small>{warning}</small>{/if}
  {@render children?.()}
</li>

<style>
  li {
    display: flex;
    align-items: center;
    max-width: min(100%, 300px);
    min-height: 26px;
    padding-left: 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--background);
    font-size: calc(var(--size) - 1px);
  }
  span {
    margin: 0 2px 0 5px;
  }
  .warning {
    border-color: var(--warning);
    border-style: dashed;
  }
  small {
    flex: none;
    margin: 0 2px 0 4px;
    color: var(--warning);
    font-size: inherit;
  }
  .bare {
    padding-right: 6px;
  }
</style>
