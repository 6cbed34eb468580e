<!-- The page of one process: its state and buttons, and its live log. -->
<script lang="ts">
  import { CircleExclamationPoint, Info, RotateCw, Scissors, ScrollText } from "@lucide/svelte";
  import { untrack } from "svelte";
  import type { ProcessId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayText } from "../../kit/control-characters";
  import CopyButton from "../../kit/CopyButton.svelte";
  import { dependOn } from "../../kit/depend-on";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { t } from "../../kit/i18n";
  import PageFrame from "../../kit/PageFrame.svelte";
  import { ProcessLog } from "../../model/processes/process-log.svelte";
  import { isAlive, processes } from "../../model/processes/processes.svelte";
  import { nameOf } from "../../widgets/processes/process-text";
  import LogView from "./LogView.svelte";
  import ProcessRow from "./ProcessRow.svelte";
  import { restart } from "./restart";

  const { id, onclose }: { id: ProcessId; onclose: () => void } = $props();

  const process = $derived(processes.find(id));
  const startedAt = $derived(process?.started_at);
  let attempts = $state(0);
  /** A restart begins a new log. */
  const log = $derived.by(() => {
    dependOn(startedAt, attempts);
    return new ProcessLog(id);
  });
  $effect(() => log.watch());

  // The page of a process that has just been started can open before the list has it.
  let wasListed = false;
  $effect(() => {
    if (process) wasListed = true;
    else if (wasListed) untrack(onclose);
  });
</script>

<PageFrame title={process ? t("log-title", { title: nameOf(process) }) : t("log")} {onclose}>
  {#snippet actions()}
    {#if log.lines.length > 0}<CopyButton text={() => log.text()} label={t("log-copy")} />{/if}
  {/snippet}
  {#if process}
    <div class="facts">
      {#if nameOf(process) !== process.command.trim()}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
        <pre class="verbatim selectable" tabindex="0">{displayText(process.command)}</pre>
      {/if}
      <ProcessRow {process} inLog />
      {#if process.ends_with_chat && isAlive(process)}
        <p class="dim"><Info />{t("process-ends-with-chat")}</p>
      {/if}
      {#if log.isCut}<p class="dim"><Scissors />{t("process-log-cut")}</p>{/if}
    </div>
  {/if}
  {#if log.errorText}
    <EmptyState icon={CircleExclamationPoint} title={t("process-log-failed")} text={log.errorText}>
      <Button onclick={() => attempts++}>{t("retry")}</Button>
    </EmptyState>
  {:else if process && !process.has_log}
    <EmptyState icon={ScrollText} title={t("process-no-log-title")} text={t("process-no-log-text")}>
      <Button icon={RotateCw} onclick={() => restart(process)}>
        {t("process-restart-with-log")}
      </Button>
    </EmptyState>
  {:else if !process || !log.loaded}
    <p class="loading dim" role="status">{t("loading")}</p>
  {:else if log.lines.length === 0}
    <EmptyState
      icon={ScrollText}
      title={isAlive(process) ? t("log-empty-title") : t("process-log-empty-title")}
      text={isAlive(process) ? t("process-log-waiting") : t("process-log-empty-text")}
    />
  {:else}
    {#key log}<LogView {log} />{/key}
  {/if}
</PageFrame>

<style>
  .facts {
    flex: none;
    padding: 2px 0;
    border-bottom: 1px solid var(--line);
  }
  pre {
    max-height: 15vh;
    padding: 4px 14px;
    overflow-y: auto;
  }
  .facts p {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 0 14px 4px;
    font-size: calc(var(--size) - 1px);
  }
  .loading {
    margin: auto;
  }
</style>
