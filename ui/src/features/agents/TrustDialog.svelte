<!-- Asks whether to trust a project, when an agent is about to start outside a chat. -->
<script lang="ts">
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import Dialog from "../../kit/Dialog.svelte";
  import { t } from "../../kit/i18n";
  import { trust } from "../../model/trust.svelte";
  import TrustFindings from "./TrustFindings.svelte";
</script>

{#each trust.request ? [trust.request] : [] as request (request)}
  {const { project, findings, answer } = request}
  <Dialog
    title={t("trust-title", { project: displayName(project.name) })}
    onclose={() => answer(false)}
  >
    <p class="dim">{t("trust-text")} {t("trust-once")}</p>
    <TrustFindings {findings} />
    {#snippet actions()}
      <Button onclick={() => answer(false)}>{t("cancel")}</Button>
      <Button look="primary" onclick={() => answer(true)}>{t("trust-yes")}</Button>
    {/snippet}
  </Dialog>
{/each}
