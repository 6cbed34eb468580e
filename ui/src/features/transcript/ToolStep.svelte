<!-- A tool call in the transcript: one line with its state, which expands to its details. -->
<script lang="ts">
  import { Ban, Check, CircleX, TimerOff } from "@lucide/svelte";
  import type { ToolCall } from "../../ipc";
  import { displayText } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import Spinner from "../../kit/Spinner.svelte";
  import { processes } from "../../model/processes/processes.svelte";
  import { sharedView } from "../../model/shared-view.svelte";
  import { statusArguments } from "../../widgets/processes/process-text";
  import { STATUS_SIGNS } from "../../widgets/processes/status-signs";
  import {
    describeOutcome,
    describeReason,
    describeToolState,
    toolSubject,
  } from "../../widgets/tools/tool-text";
  import ToolDetails from "../../widgets/tools/ToolDetails.svelte";
  import Step from "./Step.svelte";

  const { tool, links, onopen }: { tool: ToolCall; links: Links; onopen: () => void } = $props();

  const subject = $derived(toolSubject(tool));
  const summaryOnly = $derived(
    !(
      tool.kind === "execute" ||
      tool.verdict ||
      tool.input ||
      tool.paths.length > 0 ||
      tool.output ||
      tool.diffs.length > 0
    ),
  );
  const process = $derived(processes.find(tool.process));
  /** The state of the process that the call left, which stands in for the call's own. */
  const left = $derived.by(() => {
    if (process) return statusArguments(process);
    return tool.process ? ({ status: "ended", code: "" } as const) : null;
  });
  const stateIsObvious = $derived(
    !left && (tool.state === "done" || (tool.state === "running" && !tool.attempt)),
  );
  const shareDetail = sharedView.registerDetail(() => [
    { label: "Opened tool call", value: subject || tool.title },
  ]);
  const oneLine = (text: string): string => displayText(text.slice(0, 300)).replaceAll("\n", " ↵ ");
</script>

<Step {summaryOnly} {onopen} startsOpen={tool.state === "failed"}>
  {#snippet summary()}
    {#if left}
      {const sign = $derived(STATUS_SIGNS[left.status])}
      <sign.icon color={sign.color} />
    {:else if tool.state === "running"}
      <Spinner />
    {:else if tool.state === "done"}
      <Check color="var(--success)" />
    {:else if tool.state === "failed"}
      <CircleX color="var(--danger)" />
    {:else if tool.state === "timed-out"}
      <TimerOff color="var(--warning)" />
    {:else}
      <Ban />
    {/if}
    <span class={["words", { wrapping: left }]}>
      <span class="words">
        {#if subject}
          <span class="fixed">{t("tool-verb", { kind: tool.kind, state: tool.state })}</span>
          <code class="one-line">{oneLine(subject)}</code>
        {:else}
          <span class="one-line">{oneLine(tool.title) || t("tool-untitled")}</span>
        {/if}
      </span>
      <span class={["fixed", { "spoken-only": stateIsObvious }]}>
        · {left ? t("tool-process", left) : describeToolState(tool)}
      </span>
    </span>
  {/snippet}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <div class="details" tabindex="0" {@attach shareDetail}><ToolDetails {tool} {links} /></div>
  {#if tool.verdict}
    <div class="verdict dim">
      <p class="verbatim">
        {t("level", { level: tool.verdict.level })} · {describeReason(tool.verdict)}
      </p>
      <p class="verbatim">{describeOutcome(tool.verdict)}</p>
    </div>
  {/if}
</Step>
{#if process || (tool.can_move_to_background && tool.state === "running")}
  {#await import("./ToolProcessActions.svelte") then { default: ToolProcessActions }}
    <ToolProcessActions callId={tool.id} {process} />
  {/await}
{/if}

<style>
  .fixed {
    flex: none;
  }
  .words {
    display: flex;
    align-items: center;
    column-gap: 7px;
  }
  .wrapping {
    flex-wrap: wrap;
  }
  .wrapping > .fixed {
    max-width: 100%;
  }
  .verdict {
    padding: 6px 12px;
    border-top: 1px solid var(--line);
  }
  .details {
    max-height: 360px;
    overflow-y: auto;
  }
</style>
