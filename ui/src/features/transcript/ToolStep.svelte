<script lang="ts">
  import { Ban, Check, CircleX, TimerOff } from "@lucide/svelte";
  import type { ToolCall } from "../../ipc";
  import Busy from "../../kit/Busy.svelte";
  import { revealed } from "../../kit/readable";
  import type { Links } from "../../kit/markdown/links";
  import { outcomeOf, reasonOf, stateOf, subjectOf } from "../../kit/verdicts";
  import { t } from "../../kit/words";
  import { view } from "../../model/view.svelte";
  import Step from "./Step.svelte";
  import ToolDetails from "./ToolDetails.svelte";

  const { tool, links, onopen }: { tool: ToolCall; links: Links; onopen: () => void } = $props();

  const subject = $derived(subjectOf(tool));
  const bare = $derived(
    !(
      tool.kind === "execute" ||
      tool.verdict ||
      tool.input ||
      tool.paths.length > 0 ||
      tool.output ||
      tool.diffs.length > 0
    ),
  );
  const plain = $derived(tool.state === "done" || (tool.state === "running" && !tool.attempt));
  const told = view.detail(() => [{ label: "Opened tool call", value: subject || tool.title }]);
  const oneLine = (text: string): string => revealed(text.slice(0, 300)).replaceAll("\n", " ↵ ");
</script>

<Step {bare} {onopen} startsOpen={tool.state === "failed"}>
  {#snippet summary()}
    {#if tool.state === "running"}
      <Busy />
    {:else if tool.state === "done"}
      <Check color="var(--success)" />
    {:else if tool.state === "failed"}
      <CircleX color="var(--danger)" />
    {:else if tool.state === "timed-out"}
      <TimerOff color="var(--warning)" />
    {:else}
      <Ban />
    {/if}
    {#if subject}
      <span class="fixed">{t("tool-verb", { kind: tool.kind, state: tool.state })}</span>
      <code class="one-line">{oneLine(subject)}</code>
    {:else}
      <span class="one-line">{oneLine(tool.title) || t("tool-untitled")}</span>
    {/if}
    <span class={["fixed", { "spoken-only": plain }]}>
      · {stateOf(tool)}
    </span>
  {/snippet}
  <div class="details" {@attach told}><ToolDetails {tool} {links} /></div>
  {#if tool.verdict}
    <p class="verdict dim verbatim">
      {t("level", { level: tool.verdict.level })} · {reasonOf(tool.verdict)}
      {outcomeOf(tool.verdict)}
    </p>
  {/if}
</Step>

<style>
  .fixed {
    flex: none;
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
