<!--
  Explains how to get an agent, on a machine that has none or in a chat whose agent is missing.
-->
<script lang="ts">
  import { Plug, RotateCw } from "@lucide/svelte";
  import type { AgentStatus, Survey } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { t } from "../../kit/i18n";
  import { notify } from "../../kit/toasts.svelte";
  import { agents } from "../../model/agents.svelte";
  import { pages } from "../../model/pages.svelte";
  import AgentList from "./AgentList.svelte";

  const { survey, missingAgent }: { survey: Survey; missingAgent: AgentStatus | undefined } =
    $props();

  let checking = $state(false);

  const title = $derived.by(() => {
    if (missingAgent?.built_in) return t("get-agent-model");
    return missingAgent ? t("get-agent-this", { agent: missingAgent.name }) : t("get-agent-any");
  });

  async function check(): Promise<void> {
    const id = missingAgent?.id ?? null;
    checking = true;
    await agents.refresh(true).finally(() => (checking = false));
    notify(
      agents.find(id)?.program
        ? t("get-agent-found", { agent: agents.nameOf(id) })
        : t("get-agent-still-missing"),
    );
  }
</script>

<EmptyState
  icon={Plug}
  {title}
  text={missingAgent?.install === null ? undefined : t("get-agent-text")}
>
  <AgentList agents={missingAgent ? [missingAgent] : survey.agents} />
  <div>
    <Button icon={RotateCw} disabled={checking} onclick={check}>{t("check-again")}</Button>
    <Button onclick={() => pages.show({ type: "agents" })}>{t("agents-manage")}</Button>
  </div>
</EmptyState>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 8px;
  }
</style>
