<script lang="ts">
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";
  import { trust } from "../../model/trust.svelte";
  import Findings from "./Findings.svelte";
</script>

{#each trust.request ? [trust.request] : [] as request (request)}
  {const { project, findings, answer } = request}
  <Dialog
    title={t("trust-title", { project: readable(project.name) })}
    onclose={() => answer(false)}
  >
    <p class="dim">{t("trust-text")} {t("trust-once")}</p>
    <Findings {findings} />
    {#snippet actions()}
      <Button onclick={() => answer(false)}>{t("cancel")}</Button>
      <Button look="primary" onclick={() => answer(true)}>{t("trust-yes")}</Button>
    {/snippet}
  </Dialog>
{/each}
