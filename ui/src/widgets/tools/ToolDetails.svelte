<!-- Shows everything that is stored of a tool call. Nothing needs a hover to be seen. -->
<script lang="ts">
  import type { ToolCall } from "../../ipc";
  import { displayName, displayText } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import PathLink from "../../kit/PathLink.svelte";

  const { tool, links }: { tool: ToolCall; links: Links } = $props();

  // Gemini gives a command only as the title. Other tools' arguments may hold a "command" too.
  const command = $derived(
    tool.kind === "execute" ? (tool.command ?? (tool.input ? null : tool.title)) : null,
  );
  const request = $derived(command ?? (tool.diffs.length > 0 ? null : tool.input));

  const pathsWithoutDiff = $derived(
    tool.paths.filter((path) => tool.diffs.every((diff) => diff.path !== path)),
  );

  /** The arguments that the command or the diff doesn't show, such as a folder or "replace all". */
  const otherArguments = $derived.by(() => {
    const alreadyShown =
      command !== null ? /^command$/ : /path|^old|^new|content|diff|patch|edits|changes/i;
    const hasOtherArguments = tool.input && (command !== null || tool.diffs.length > 0);
    const input: unknown = hasOtherArguments ? JSON.parse(tool.input ?? "") : {};
    const rest = Object.entries(typeof input === "object" ? (input ?? {}) : {}).filter(
      ([name, value]) => !alreadyShown.test(name) && value !== false,
    );
    return rest
      .map(
        ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
      )
      .join("\n");
  });

  /** Groups the lines that begin with the same sign, so that a long new file is one element. */
  function groupLines(hunks: string): string[] {
    const groups: string[] = [];
    for (const line of displayText(hunks).split(/(?<=\n)/)) {
      const continuesRun = groups.at(-1)?.[0] === line[0];
      if (continuesRun) groups[groups.length - 1] += line;
      else groups.push(line);
    }
    return groups;
  }
</script>

{#snippet pathLine(path: string)}
  <p class="verbatim dim">
    <PathLink
      text={path === tool.paths[0] && tool.line ? `${path}:${tool.line}` : path}
      find={links.find}
    >
      {displayName(path)}
    </PathLink>
  </p>
{/snippet}

<div class="details selectable">
  {#if tool.shortened}<p class="shortened">{t("tool-shortened")}</p>{/if}
  {#if pathsWithoutDiff.length > 0}
    <div>
      {#each pathsWithoutDiff as path, index (index)}{@render pathLine(path)}{/each}
    </div>
  {/if}
  {#if request}<pre class="verbatim">{displayText(request)}</pre>{/if}
  {#if otherArguments}<pre class="verbatim dim">{displayText(otherArguments)}</pre>{/if}
  {#each tool.diffs as diff, index (index)}
    <div class="diff">
      {@render pathLine(diff.path)}
      {#each groupLines(diff.hunks) as run, index (index)}
        <pre class="verbatim" data-sign={run[0]}>{run}</pre>
      {/each}
      {#if diff.lines_left_out > 0}
        <p class="dim">{t("tool-lines-left-out", { count: diff.lines_left_out })}</p>
      {/if}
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
  .shortened {
    color: var(--warning);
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
