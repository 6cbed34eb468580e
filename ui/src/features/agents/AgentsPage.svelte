<script lang="ts">
  import { Plus, RotateCw } from "@lucide/svelte";
  import { untrack } from "svelte";
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";
  import Sheet from "../../kit/Sheet.svelte";
  import { t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import AddAgent from "./AddAgent.svelte";
  import AgentList from "./AgentList.svelte";

  const { onclose }: { onclose: () => void } = $props();

  let adding = $state(false);

  $effect(() => void untrack(() => check(false)));

  /** Each agent is started for a moment, to say who is signed in. */
  async function check(afresh: boolean): Promise<void> {
    await agents.refresh(afresh);
    const found = agents.survey?.agents.filter((it) => it.program && !it.built_in) ?? [];
    await Promise.all(found.map(({ id }) => call("agent.check", { agent: id })));
  }
</script>

<PageFrame title={t("agents")} {onclose}>
  {#snippet actions()}
    <IconButton icon={RotateCw} label={t("check-again")} onclick={() => check(true)} />
  {/snippet}
  <Sheet>
    <p class="dim">{t("agents-text")}</p>
    {#if agents.survey}
      <AgentList listed={agents.survey.agents} />
      <Button icon={Plus} onclick={() => (adding = true)}>{t("agent-add")}</Button>
      <details class="dim">
        <summary>{t("get-agent-path")}</summary>
        <code class="verbatim selectable">{agents.survey.path}</code>
      </details>
    {:else}
      <p class="dim" role="status">{t("loading")}</p>
    {/if}
  </Sheet>
</PageFrame>
{#if adding}<AddAgent onclose={() => (adding = false)} />{/if}

<style>
  summary {
    line-height: var(--row);
  }
</style>
