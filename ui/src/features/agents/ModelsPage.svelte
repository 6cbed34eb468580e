<!-- The built-in agent's page: its models and the MCP servers, each with its status. -->
<script lang="ts">
  import { Plus, RotateCw } from "@lucide/svelte";
  import { call, type ListedModel } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { dependOn } from "../../kit/depend-on";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import PageBody from "../../kit/PageBody.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";
  import { agents } from "../../model/agents.svelte";
  import { LatestRequest } from "../../model/latest-request";
  import AddModelDialog from "./AddModelDialog.svelte";
  import ModelRow from "./ModelRow.svelte";
  import ServerSection from "./ServerSection.svelte";

  const { onclose }: { onclose: () => void } = $props();

  const latest = new LatestRequest();
  let models: ListedModel[] | null = $state.raw(null);
  let checkCount = $state(0);
  let adding = $state(false);

  // Every change to the models refreshes the survey, so that is the signal to list them again.
  $effect(() => {
    dependOn(agents.survey);
    void latest.track(call("model.list", {}), ({ listed }) => (models = listed));
  });

  async function check(): Promise<void> {
    await agents.refresh(true);
    checkCount++;
  }
</script>

<PageFrame title={t("models-page")} {onclose}>
  {#snippet actions()}
    <IconButton icon={RotateCw} label={t("check-again")} onclick={check} />
  {/snippet}
  <PageBody>
    <h3>{t("models")}</h3>
    {#if !models}
      <p class="dim" role="status">{t("loading")}</p>
    {:else if models.length === 0}
      <p class="dim">{t("models-none")}</p>
    {:else}
      <ul role="list" aria-label={t("models")}>
        {#each models as model (model.id)}<ModelRow {model} />{/each}
      </ul>
    {/if}
    <Button icon={Plus} onclick={() => (adding = true)}>{t("model-add")}</Button>
    {#key checkCount}<ServerSection />{/key}
  </PageBody>
</PageFrame>
{#if adding}<AddModelDialog onclose={() => (adding = false)} />{/if}
