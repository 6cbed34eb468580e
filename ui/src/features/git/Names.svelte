<!-- A heading, and the first of the files or commits that it speaks of. -->
<script lang="ts">
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";

  const { heading, names }: { heading: string; names: string[] } = $props();

  const SHOWN = 12;
</script>

{#if names.length > 0}
  <div class="labelled">
    <p class="verbatim">{heading}</p>
    <ul class="verbatim selectable">
      {#each names.slice(0, SHOWN) as name, index (index)}<li>
          <code>{readable(name)}</code>
        </li>{/each}
      {#if names.length > SHOWN}<li class="dim">
          {t("and-more", { count: names.length - SHOWN })}
        </li>{/if}
    </ul>
  </div>
{/if}

<style>
  ul {
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
    list-style: none;
  }
</style>
