<!-- A heading, and the first few of the files or commits that it is about. -->
<script lang="ts">
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";

  const { heading, names }: { heading: string; names: string[] } = $props();

  const MAX_SHOWN = 12;
</script>

{#if names.length > 0}
  <div class="labelled">
    <p class="verbatim">{heading}</p>
    <ul class="verbatim selectable">
      {#each names.slice(0, MAX_SHOWN) as name, index (index)}<li>
          <code>{displayName(name)}</code>
        </li>{/each}
      {#if names.length > MAX_SHOWN}<li class="dim">
          {t("and-more", { count: names.length - MAX_SHOWN })}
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
