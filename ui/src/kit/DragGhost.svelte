<!-- The label that follows the pointer during a drag. -->
<script lang="ts">
  import { drag } from "./drag.svelte";
</script>

{#if drag.ghost}
  <div class="one-line" style:translate="{drag.ghost.x + 12}px {drag.ghost.y + 10}px">
    {drag.ghost.label}
  </div>
{/if}

<style>
  div {
    position: fixed;
    top: 0;
    left: 0;
    z-index: 50;
    max-width: 260px;
    padding: 4px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: var(--shadow);
    pointer-events: none;
  }
</style>
