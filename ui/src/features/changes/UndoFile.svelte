<!-- One file in the preview of an undo. -->
<script lang="ts">
  import { ChevronDown, ChevronRight, TriangleExclamationPoint } from "@lucide/svelte";
  import type { PlannedFile, Way } from "../../ipc";
  import FileIcon from "../../kit/FileIcon.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import LineCounts from "../../kit/LineCounts.svelte";
  import { lastName, parentOf, readable, revealed } from "../../kit/readable";
  import Tick from "../../kit/Tick.svelte";
  import { describe, t } from "../../kit/words";
  import { Loaded } from "../../model/loaded.svelte";
  import type { Undoing } from "../../model/review.svelte";
  import { OpenDiff } from "./diff.svelte";
  import DiffCells from "./DiffCells.svelte";
  import DiffFacts from "./DiffFacts.svelte";

  interface Props {
    undoing: Undoing;
    planned: PlannedFile;
    /** Null while the file is left out. */
    way: Way | null;
  }
  let { undoing, planned, way = $bindable() }: Props = $props();

  const WAYS: Way[] = ["keep-later", "restore"];
  const name = $props.id();
  const { file, clash, overlaps, problem, settled, shared } = $derived(planned);
  const path = $derived(readable(file.path));
  const usual = $derived<Way>(clash && clash !== "lines" ? "restore" : "keep-later");
  let open = $state(false);

  const opened = new Loaded(async () => {
    const { project, thread, records } = undoing;
    const layout = { side_by_side: false, whole: false };
    return open
      ? OpenDiff.open(
          { type: "undo", project, thread, records, way: way ?? usual },
          file.path,
          layout,
        )
      : null;
  });
  const warning = $derived.by(() => {
    if (problem) return describe(problem);
    if (clash) return t("undo-clash", { clash });
    return file.origin && file.origin !== "reported" && !settled
      ? t("undo-origin", { origin: file.origin })
      : "";
  });
</script>

<div class="top">
  <Tick
    label={path}
    disabled={problem !== null}
    bind:checked={() => way !== null, (on) => (way = on ? usual : null)}
  >
    <FileIcon name={file.path} folder={file.folder} />
    <span class="path one-line" title={path}>
      {readable(lastName(file.path))}<small class="dim">{readable(parentOf(file.path))}</small>
    </span>
    {#if file.lines && !settled && !clash}<LineCounts
        added={file.lines[0]}
        removed={file.lines[1]}
      />{/if}
    {#if !problem}<small class="dim does">
        {settled ? t("undo-settled") : t("undo-does", { kind: file.kind })}
      </small>{/if}
  </Tick>
  <IconButton
    icon={open ? ChevronDown : ChevronRight}
    label={t("undo-show", { path })}
    aria-expanded={open}
    disabled={problem !== null || settled}
    small
    onclick={() => (open = !open)}
  />
</div>
<div class="more">
  {#if file.from}<p class="dim verbatim">{t("undo-moves", { path: readable(file.from) })}</p>{/if}
  {#if warning}
    {const grave = $derived(Boolean(problem ?? clash) || file.origin !== "unreported")}
    <p class={["verbatim", { dim: !grave }]}>
      {#if grave}<TriangleExclamationPoint color="var(--warning)" />{/if}{warning}
    </p>
  {/if}
  {#if shared && !settled && !problem}<p class="dim">{t("undo-shared")}</p>{/if}
  {#each overlaps as { line, now, restored }, index (index)}
    <div class="overlap selectable">
      {#each [[t( "overlap-now", { line } ), now], [t("overlap-restored"), restored]] as [title, text] (title)}
        <div>
          <small class="dim">{title}</small>
          <pre class={["verbatim", { dim: !text }]}>{text
              ? revealed(text.replace(/\r?\n$/, "").replaceAll("\r\n", "\n"))
              : t("overlap-nothing")}</pre>
        </div>
      {/each}
    </div>
  {/each}
  {#if clash === "lines" && way}
    <div role="radiogroup" aria-label={t("undo-ways", { path })}>
      {#each WAYS as it (it)}
        <label class="row">
          <input type="radio" {name} value={it} bind:group={way} />{t("undo-way", { way: it })}
        </label>
      {/each}
    </div>
  {/if}
  {#if opened.value}
    {const diff = $derived(opened.value)}
    <div class="diff" style:--digits={String(diff.shape.last_line).length}>
      <DiffFacts shape={diff.shape} renamed={false} />
      {#each diff.firstPage as row, index (index)}
        {#if row.type !== "hunk"}<DiffCells {diff} {row} />{:else if index > 0}<hr />{/if}
      {/each}
      {#if diff.shape.row_count > diff.firstPage.length}
        <small class="dim">
          {t("and-more", { count: diff.shape.row_count - diff.firstPage.length })}
        </small>
      {/if}
    </div>
  {:else if opened.problem}
    <p class="verbatim">{opened.problem}</p>
  {/if}
</div>

<style>
  .top {
    display: flex;
    align-items: center;
  }
  .path {
    flex: 1;
  }
  .path small {
    margin-left: 7px;
  }
  /* The words wrap before the name gives way. */
  .does {
    flex: 0 1 auto;
    max-width: 30%;
    line-height: 1.1;
    text-align: end;
  }
  .more {
    display: grid;
    gap: 6px;
    padding: 0 8px 0 calc(var(--icon) + 16px);
    font-size: calc(var(--size) - 1px);
  }
  .more:has(*) {
    padding-bottom: 8px;
  }
  p {
    display: flex;
    gap: 6px;
  }
  .overlap,
  .diff {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .overlap {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(180px, 1fr));
    gap: 1px;
    background: var(--line);
  }
  .overlap > div {
    padding: 5px 9px;
    background: var(--sunken);
  }
  label {
    height: auto;
    min-height: var(--row);
    padding: 0;
  }
  .diff > small {
    padding: 0 14px;
  }
  hr {
    border: 0;
    border-top: 1px dashed var(--line);
  }
</style>
