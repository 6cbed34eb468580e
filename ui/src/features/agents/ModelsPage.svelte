<!-- The built-in agent's settings: its models and the MCP servers, each with how it stands. -->
<script lang="ts">
  import { Plus, RotateCw } from "@lucide/svelte";
  import { call, type ListedModel } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";
  import { readable } from "../../kit/readable";
  import Sheet from "../../kit/Sheet.svelte";
  import { describe, t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import { Latest } from "../../model/latest";
  import AddModel from "./AddModel.svelte";
  import ModelRow from "./ModelRow.svelte";
  import ServerList from "./ServerList.svelte";

  const { onclose }: { onclose: () => void } = $props();

  const latest = new Latest();
  let models: ListedModel[] | null = $state.raw(null);
  let servers = $state.raw(call("mcp.check", {}));
  let adding = $state(false);

  // Every change to the models is followed by a new survey.
  $effect(() => {
    void agents.survey;
    void latest.take(call("model.list", {}), ({ listed }) => (models = listed));
  });

  async function check(): Promise<void> {
    await agents.refresh(true);
    servers = call("mcp.check", {});
  }
</script>

<PageFrame title={t("models-page")} {onclose}>
  {#snippet actions()}
    <IconButton icon={RotateCw} label={t("check-again")} onclick={check} />
  {/snippet}
  <Sheet>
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
    <h3>{t("servers")}</h3>
    {#await servers}
      <p class="dim" role="status">{t("servers-starting")}</p>
    {:then found}
      {#if found.length > 0}<ServerList servers={found} />{/if}
      <p class="dim verbatim selectable">
        {t("servers-text", {
          count: found.length,
          file: readable(agents.survey?.settings_file ?? ""),
        })}
      </p>
    {:catch failure}
      <p class="verbatim selectable" role="alert">{describe(failure)}</p>
    {/await}
  </Sheet>
</PageFrame>
{#if adding}<AddModel onclose={() => (adding = false)} />{/if}
