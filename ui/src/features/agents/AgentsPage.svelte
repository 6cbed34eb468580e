<!-- The Agents page: every known agent, the PATH that was searched for them, and the MCP servers. -->
<script lang="ts">
  import { Plus, RotateCw } from "@lucide/svelte";
  import { onMount } from "svelte";
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import PageBody from "../../kit/PageBody.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";
  import { agents } from "../../model/agents.svelte";
  import AddAgentDialog from "./AddAgentDialog.svelte";
  import AgentList from "./AgentList.svelte";
  import ServerSection from "./ServerSection.svelte";

  const { onclose }: { onclose: () => void } = $props();

  let adding = $state(false);
  let checkCount = $state(0);

  onMount(() => void check(false));

  /** Looks for agents, and starts each one for a moment to learn who is signed in. */
  async function check(afresh: boolean): Promise<void> {
    await agents.refresh(afresh);
    if (afresh) checkCount++;
    const installed =
      agents.survey?.agents.filter((agent) => agent.program && !agent.built_in) ?? [];
    await Promise.all(installed.map(({ id }) => call("agent.check", { agent: id })));
  }
</script>

<PageFrame title={t("agents")} {onclose}>
  {#snippet actions()}
    <IconButton icon={RotateCw} label={t("check-again")} onclick={() => check(true)} />
  {/snippet}
  <PageBody>
    <p class="dim">{t("agents-text")}</p>
    {#if agents.survey}
      <AgentList agents={agents.survey.agents} />
      <Button icon={Plus} onclick={() => (adding = true)}>{t("agent-add")}</Button>
      <details class="dim">
        <summary>{t("get-agent-path")}</summary>
        <code class="verbatim selectable">{agents.survey.path}</code>
      </details>
      {#key checkCount}<ServerSection hidesIfEmpty />{/key}
    {:else}
      <p class="dim" role="status">{t("loading")}</p>
    {/if}
  </PageBody>
</PageFrame>
{#if adding}<AddAgentDialog onclose={() => (adding = false)} />{/if}

<style>
  summary {
    line-height: var(--row);
  }
</style>
