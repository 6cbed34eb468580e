<!-- Lists the paths that changed too, but can be neither shown nor undone. -->
<script lang="ts">
  import { ChevronRight } from "@lucide/svelte";
  import type { Uncovered } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";

  const { paths, count = paths.length }: { paths: Uncovered[]; count?: number } = $props();

  const MAX_SHOWN = 100;
</script>

{#if count > 0}
  <details class="dim">
    <summary><ChevronRight />{t("uncovered", { count })}</summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <ul class="verbatim selectable" tabindex="0">
      {#each paths.slice(0, MAX_SHOWN) as { path, why }, index (index)}
        <li>{t("uncovered-path", { path: displayName(path), why })}</li>
      {/each}
      {#if count > Math.min(MAX_SHOWN, paths.length)}
        <li>{t("and-more", { count: count - Math.min(MAX_SHOWN, paths.length) })}</li>
      {/if}
    </ul>
  </details>
{/if}

<style>
  details {
    flex: none;
  }
  summary {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: var(--row);
    padding: 0 8px;
    list-style: none;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  [open] > summary > :global(svg) {
    rotate: 90deg;
  }
  ul {
    max-height: 25vh;
    padding: 0 8px 6px calc(var(--icon) + 16px);
    overflow-y: auto;
    list-style: none;
  }
</style>
