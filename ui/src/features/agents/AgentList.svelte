<!-- The agents that are there come first, then those that only lack an adapter or a model. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { AgentStatus } from "../../ipc";
  import { t } from "../../kit/words";
  import AgentRow from "./AgentRow.svelte";

  const { listed }: { listed: AgentStatus[] } = $props();

  const rank = (agent: AgentStatus): number =>
    agent.program ? 0 : agent.cli || agent.built_in ? 1 : 2;
  // A row stays where it is when its agent is installed.
  const ranks = untrack(() => Object.fromEntries(listed.map((it) => [it.id, rank(it)])));
  const sorted = $derived(listed.toSorted((a, b) => (ranks[a.id] ?? 0) - (ranks[b.id] ?? 0)));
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
