<!-- The line or lines of one row of a diff. -->
<script lang="ts">
  import type { DiffLine, DiffRow } from "../../ipc";
  import { displayText } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import { type PagedDiff, sidesOf } from "./paged-diff.svelte";
  import { segmentsOf } from "./segments";

  const { diff, row }: { diff: PagedDiff; row: Exclude<DiffRow, { type: "hunk" }> } = $props();

  const [oldLine, newLine] = $derived(sidesOf(row));
  const oldNumber = $derived(row.type === "same" ? row.old : row.old?.number);
</script>

{#snippet half(line: DiffLine | null, numbers: (number | undefined)[], side: "removed" | "added")}
  {const changed = $derived(row.type === "changed" && line !== null)}
  <div class={["half", changed && side, { none: !line }]} data-side={side}>
    {#each numbers as number, index (index)}<span class="number" data-detail={number}></span>{/each}
    <span class="sign" data-detail={changed ? (side === "added" ? "+" : "−") : ""}></span>
    {#if changed}<span class="spoken-only">{t("diff-line", { side })}</span>{/if}
    {#if line}
      <code class="verbatim selectable">
        {#each segmentsOf(line.pieces, diff.spansOf(line)) as { text, classes, marked }, index (index)}<span
            class={[classes, { marked }]}
          >
            {displayText(text)}
          </span>{/each}{#if line.cut}<small>{t("diff-cut")}</small>{/if}{#if line.ending}<small>
            {t("diff-ending", { ending: line.ending })}
          </small>{/if}
      </code>
    {/if}
  </div>
{/snippet}

<div class="cells">
  {#if diff.layout.side_by_side}
    {@render half(oldLine, [oldNumber], "removed")}
    {@render half(newLine, [newLine?.number], "added")}
  {:else}
    {@render half(newLine ?? oldLine, [oldNumber, newLine?.number], newLine ? "added" : "removed")}
  {/if}
</div>

<style>
  .cells,
  .half {
    display: flex;
    flex: 1;
  }
  .half {
    position: relative;
    font: var(--size-code) / 1.6 var(--mono);
  }
  .half + .half {
    border-left: 1px solid var(--line);
  }
  .half > * {
    padding-block: var(--line-padding, 0);
  }
  .added {
    --tone: var(--success);
  }
  .removed {
    --tone: var(--danger);
  }
  .added,
  .removed {
    background: color-mix(in srgb, var(--tone) 9%, transparent);
  }
  .none {
    background: var(--sunken);
  }
  .number {
    flex: none;
    width: calc(var(--digits, 3) * 1ch + 8px);
    color: var(--dim);
    text-align: end;
  }
  .sign {
    flex: none;
    width: 20px;
    color: var(--tone);
    text-align: center;
  }
  code {
    flex: 1;
    min-height: 1.6em;
    padding-right: 8px;
  }
  .marked {
    border-radius: 2px;
    background: color-mix(in srgb, var(--tone) 26%, transparent);
    color: var(--text);
  }
  small {
    margin-left: 1ch;
    padding: 0 4px;
    border: 1px solid var(--line);
    border-radius: 4px;
    color: var(--dim);
    -webkit-user-select: none;
    user-select: none;
  }
</style>
