<!-- How to get an agent: for a machine that has none, or a chat whose own is missing. -->
<script lang="ts">
  import { Plug, RotateCw } from "@lucide/svelte";
  import type { AgentStatus, Survey } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import CopyButton from "../../kit/CopyButton.svelte";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { readable } from "../../kit/readable";
  import { notify } from "../../kit/toasts.svelte";
  import { t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";

  const { survey, wanted }: { survey: Survey; wanted: AgentStatus | undefined } = $props();

  const offered = $derived((wanted ? [wanted] : survey.agents).filter((it) => it.install));
  let checking = $state(false);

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

<EmptyState
  icon={Plug}
  title={wanted ? t("get-agent-this", { agent: wanted.name }) : t("get-agent-any")}
  text={offered.length > 0
    ? t("get-agent-text")
    : t("agent-missing", { command: wanted?.command ?? "" })}
>
  {#if offered.length > 0}
    <ul>
      {#each offered as { id, name, install } (id)}
        <li>
          <span>{name}</span>
          <code class="verbatim selectable dim">{install}</code>
          <CopyButton text={install ?? ""} label={t("get-agent-copy", { agent: name })} />
        </li>
      {/each}
    </ul>
  {/if}
  <Button icon={RotateCw} disabled={checking} onclick={check}>{t("check-again")}</Button>
  <p class="dim verbatim selectable">
    {t("get-agent-own", { file: readable(survey.settings_file) })}
  </p>
  <details class="dim">
    <summary>{t("get-agent-path")}</summary>
    <code class="verbatim selectable">{survey.path}</code>
  </details>
</EmptyState>

<style>
  ul {
    width: 100%;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    text-align: start;
  }
  li {
    display: grid;
    grid-template-columns: 7em 1fr auto;
    align-items: center;
    gap: 8px;
    padding: 5px 6px 5px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  span {
    font-weight: 550;
  }
  summary {
    line-height: var(--row);
  }
</style>
