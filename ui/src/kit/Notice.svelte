<!-- A warning strip across a pane, with optional buttons. -->
<script lang="ts">
  import { TriangleExclamationPoint } from "@lucide/svelte";
  import type { Snippet } from "svelte";

  const { text, children }: { text: string; children?: Snippet } = $props();
</script>

<div role="alert">
  <p class="verbatim selectable"><TriangleExclamationPoint color="var(--warning)" />{text}</p>
  {#if children}<span>{@render children()}</span>{/if}
</div>

<style>
  div {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 8px;
    padding: 6px 12px;
    border-bottom: 1px solid var(--line);
    background: color-mix(in srgb, var(--warning) 10%, var(--background));
  }
  span {
    display: flex;
    gap: 8px;
  }
  p {
    display: flex;
    flex: 1 1 280px;
    gap: 8px;
    max-height: 20vh;
    overflow-y: auto;
  }
  p > :global(svg) {
    margin-top: 2px;
  }
</style>
