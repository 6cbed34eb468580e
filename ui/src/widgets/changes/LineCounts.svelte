<!-- How many lines a change adds and removes. -->
<script lang="ts">
  import { locale, t } from "../../kit/i18n";

  const { added, removed }: { added: number; removed: number } = $props();
</script>

{#if added + removed > 0}
  <span role="img" aria-label={t("line-counts", { added, removed })}>
    {#if added > 0}<b style:color="var(--success)">+{added.toLocaleString(locale())}</b>{/if}
    {#if removed > 0}<b style:color="var(--danger)">−{removed.toLocaleString(locale())}</b>{/if}
  </span>
{/if}

<style>
  span {
    display: inline-flex;
    flex: none;
    gap: 6px;
  }
  b {
    font: var(--size-code) / 1.5 var(--mono);
  }
</style>
