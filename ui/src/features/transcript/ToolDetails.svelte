<!-- Everything known about a tool call. Nothing is cut off or left to a hover. -->
<script lang="ts">
  import type { ToolCall } from "../../ipc";
  import { readable, revealed } from "../../kit/readable";
  import { t } from "../../kit/words";

  const { tool }: { tool: ToolCall } = $props();

  // Gemini gives a command only as the title. Other tools' arguments may hold a "command" too.
  const command = $derived(tool.kind === "execute" ? (tool.command ?? tool.title) : null);
  const request = $derived(
    command ?? (tool.diffs.length > 0 ? null : (tool.input ?? tool.paths.join("\n"))),
  );

  /** Lines that begin alike are drawn together, so a long new file is one element. */
  function runs(hunks: string): string[] {
    const found: string[] = [];
    for (const line of revealed(hunks).split(/(?<=\n)/)) {
      found.push(found.at(-1)?.[0] === line[0] ? found.pop() + line : line);
    }
    return found;
  }
</script>

<div class="details selectable">
  {#if request}<pre class="verbatim">{revealed(request)}</pre>{/if}
  {#each tool.diffs as diff, index (index)}
    <div class="diff">
      <p class="verbatim dim">{readable(diff.path)}</p>
      {#each runs(diff.hunks) as run, index (index)}
        <pre class="verbatim" data-sign={run[0]}>{run}</pre>
      {/each}
    </div>
  {/each}
  {#if tool.output}
    <pre class="verbatim dim">{tool.output_cut
        ? `${t("tool-output-cut")}\n`
        : ""}{tool.output}</pre>
  {/if}
</div>

<style>
  .details > * {
    padding: 8px 12px;
  }
  .details > * + * {
    border-top: 1px solid var(--line);
  }
  .details > .diff {
    padding-inline: 0;
  }
  .diff > * {
    padding: 0 12px;
  }
  .diff > p {
    padding-bottom: 4px;
  }
  [data-sign="+"] {
    background: color-mix(in srgb, var(--success) 14%, transparent);
  }
  [data-sign="-"] {
    background: color-mix(in srgb, var(--danger) 13%, transparent);
  }
  [data-sign="@"] {
    color: var(--dim);
  }
</style>
