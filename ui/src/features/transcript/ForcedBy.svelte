<!-- Why a request has a card whatever the mode and the grants say. -->
<script lang="ts">
  import type { ForcedBy } from "../../ipc";
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";

  const { cause, agent }: { cause: ForcedBy; agent: string } = $props();
</script>

<div class="verbatim">
  {#if cause.type === "own-rule"}
    {t("forced-own-rule", { rule: readable(cause.rule), file: readable(cause.file) })}
  {:else if cause.type === "script"}
    {t("forced-script", { file: readable(cause.file) })}
  {:else}
    {t("forced-planning", { agent })}
  {/if}
</div>

<style>
  div {
    flex-basis: 100%;
  }
</style>
