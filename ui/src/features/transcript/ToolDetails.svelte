<!-- Everything that is kept of a tool call. Nothing is left to a hover. -->
<script lang="ts">
  import type { ToolCall } from "../../ipc";
  import PathLink from "../../kit/PathLink.svelte";
  import { readable, revealed } from "../../kit/readable";
  import type { Links } from "../../kit/markdown/links";
  import { t } from "../../kit/words";

  const { tool, links }: { tool: ToolCall; links: Links } = $props();

  // Gemini gives a command only as the title. Other tools' arguments may hold a "command" too.
  const command = $derived(
    tool.kind === "execute" ? (tool.command ?? (tool.input ? null : tool.title)) : null,
  );
  const request = $derived(command ?? (tool.diffs.length > 0 ? null : tool.input));

  const undiffed = $derived(
    tool.paths.filter((path) => tool.diffs.every((diff) => diff.path !== path)),
  );

  /** The arguments that a command or a diff doesn't show, such as a folder, or "replace all". */
  const besides = $derived.by(() => {
    const shown =
      command !== null ? /^command$/ : /path|^old|^new|content|diff|patch|edits|changes/i;
    const apart = tool.input && (command !== null || tool.diffs.length > 0);
    const input: unknown = apart ? JSON.parse(tool.input ?? "") : {};
    const rest = Object.entries(typeof input === "object" ? (input ?? {}) : {}).filter(
      ([name, value]) => !shown.test(name) && value !== false,
    );
    return rest
      .map(
        ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
      )
      .join("\n");
  });

  /** Lines that begin alike are drawn together, so a long new file is one element. */
  function runs(hunks: string): string[] {
    const found: string[] = [];
    for (const line of revealed(hunks).split(/(?<=\n)/)) {
      found.push(found.at(-1)?.[0] === line[0] ? found.pop() + line : line);
    }
    return found;
  }
</script>

{#snippet place(path: string)}
  <p class="verbatim dim">
    <PathLink
      text={path === tool.paths[0] && tool.line ? `${path}:${tool.line}` : path}
      find={links.find}
    >
      {readable(path)}
    </PathLink>
  </p>
{/snippet}

<div class="details selectable">
  {#if tool.shortened}<p class="shortened">{t("tool-shortened")}</p>{/if}
  {#if undiffed.length > 0}
    <div>
      {#each undiffed as path, index (index)}{@render place(path)}{/each}
    </div>
  {/if}
  {#if request}<pre class="verbatim">{revealed(request)}</pre>{/if}
  {#if besides}<pre class="verbatim dim">{revealed(besides)}</pre>{/if}
  {#each tool.diffs as diff, index (index)}
    <div class="diff">
      {@render place(diff.path)}
      {#each runs(diff.hunks) as run, index (index)}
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
