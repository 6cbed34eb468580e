<!--
  A list of agents. Installed ones come first, then those that only lack an adapter or a model.
-->
<script lang="ts">
  import { untrack } from "svelte";
  import type { AgentStatus } from "../../ipc";
  import { t } from "../../kit/i18n";
  import AgentRow from "./AgentRow.svelte";

  const { agents }: { agents: AgentStatus[] } = $props();

  function rank(agent: AgentStatus): number {
    if (agent.program) return 0;
    return agent.cli || agent.built_in ? 1 : 2;
  }
  // The ranks are computed once, so that a row stays where it is when its agent is installed.
  const ranks = untrack(() => Object.fromEntries(agents.map((agent) => [agent.id, rank(agent)])));
  const sorted = $derived(agents.toSorted((a, b) => (ranks[a.id] ?? 0) - (ranks[b.id] ?? 0)));
</script>

<ul role="list" aria-label={t("agents")}>
  {#each sorted as agent (agent.id)}<AgentRow {agent} />{/each}
</ul>

<style>
  ul {
    width: 100%;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
</style>
