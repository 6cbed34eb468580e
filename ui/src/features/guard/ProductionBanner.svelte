<!--
  The banner of a chat in production. Its `status` element is always there, because a screen reader
  only announces a change inside one.
-->
<script lang="ts">
  import { TriangleExclamationPoint } from "@lucide/svelte";
  import { t } from "../../kit/i18n";

  const { production }: { production: boolean } = $props();
</script>

<div role="status" aria-live="polite" class={{ production }}>
  {#if production}<TriangleExclamationPoint />{t("production")}{/if}
</div>

<style>
  .production {
    --icon: 14px;
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 7px;
    height: 22px;
    background: #b42318;
    color: #ffffff;
    font-size: 11px;
    font-weight: 700;
    letter-spacing: 0.06em;
  }
</style>
