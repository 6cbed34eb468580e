<!-- Explains why a request gets a card whatever the mode and the grants say. -->
<script lang="ts">
  import type { ForcedBy } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";

  const { cause, agent }: { cause: ForcedBy; agent: string } = $props();
</script>

<div class="verbatim">
  {#if cause.type === "own-rule"}
    {t("forced-own-rule", { rule: displayName(cause.rule), file: displayName(cause.file) })}
  {:else if cause.type === "script"}
    {t("forced-script", { file: displayName(cause.file) })}
  {:else if cause.type === "mask"}
    {t("forced-mask")}
  {:else}
    {t("forced-planning", { agent })}
  {/if}
</div>

<style>
  div {
    flex-basis: 100%;
  }
</style>
