<!-- How to get an agent: for a machine that has none, or a chat whose own is missing. -->
<script lang="ts">
  import { Plug, RotateCw } from "@lucide/svelte";
  import type { AgentStatus, Survey } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { notify } from "../../kit/toasts.svelte";
  import { t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import { pages } from "../../model/page.svelte";
  import AgentList from "./AgentList.svelte";

  const { survey, wanted }: { survey: Survey; wanted: AgentStatus | undefined } = $props();

  let checking = $state(false);

  const title = $derived.by(() => {
    if (wanted?.built_in) return t("get-agent-model");
    return wanted ? t("get-agent-this", { agent: wanted.name }) : t("get-agent-any");
  });

  async function check(): Promise<void> {
    const id = wanted?.id ?? null;
    checking = true;
    await agents.refresh(true).finally(() => (checking = false));
    notify(
      agents.of(id)?.program
        ? t("get-agent-found", { agent: agents.nameOf(id) })
        : t("get-agent-still-missing"),
    );
  }
</script>

<EmptyState icon={Plug} {title} text={wanted?.install === null ? undefined : t("get-agent-text")}>
  <AgentList listed={wanted ? [wanted] : survey.agents} />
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
