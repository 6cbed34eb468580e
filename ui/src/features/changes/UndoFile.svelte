<!-- One file in the preview of an undo. -->
<script lang="ts">
  import { ChevronDown, ChevronRight, TriangleExclamationPoint } from "@lucide/svelte";
  import type { PlannedFile, ConflictResolution } from "../../ipc";
  import CheckboxRow from "../../kit/CheckboxRow.svelte";
  import { displayName, displayText } from "../../kit/control-characters";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { baseName, parentOf } from "../../kit/paths";
  import { Query } from "../../model/query.svelte";
  import type { UndoRequest } from "../../model/review.svelte";
  import LineCounts from "../../widgets/changes/LineCounts.svelte";
  import DiffCells from "./DiffCells.svelte";
  import DiffFacts from "./DiffFacts.svelte";
  import { PagedDiff } from "./paged-diff.svelte";

  interface Props {
    request: UndoRequest;
    planned: PlannedFile;
    /** How the file is undone, or null while it is left out. */
    way: ConflictResolution | null;
  }
  let { request, planned, way = $bindable() }: Props = $props();

  const WAYS: ConflictResolution[] = ["keep-later", "restore"];
  const name = $props.id();
  const { file, clash, overlaps, error, settled, shared } = $derived(planned);
  const path = $derived(displayName(file.path));
  const defaultWay = $derived<ConflictResolution>(
    clash && clash !== "lines" ? "restore" : "keep-later",
  );
  let expanded = $state(false);

  const diffQuery = new Query(async () => {
    const { project, thread, records } = request;
    const layout = { side_by_side: false, whole: false };
    return expanded
      ? PagedDiff.open(
          { type: "undo", project, thread, records, way: way ?? defaultWay },
          file.path,
          layout,
        )
      : null;
  });
  const warning = $derived.by(() => {
    if (error) return errorMessage(error);
    if (clash) return t("undo-clash", { clash });
    return file.origin && file.origin !== "reported" && !settled
      ? t("undo-origin", { origin: file.origin })
      : "";
  });
</script>

<div class="top">
  <CheckboxRow
    label={path}
    disabled={error !== null}
    bind:checked={() => way !== null, (ticked) => (way = ticked ? defaultWay : null)}
  >
    <FileIcon name={file.path} folder={file.folder} />
    <span class="path one-line" title={path}>
      {displayName(baseName(file.path))}<small class="dim">
        {displayName(parentOf(file.path))}
      </small>
    </span>
    {#if file.lines && !settled && !clash}<LineCounts
        added={file.lines[0]}
        removed={file.lines[1]}
      />{/if}
    {#if !error}<small class="dim does">
        {settled ? t("undo-settled") : t("undo-does", { kind: file.kind })}
      </small>{/if}
  </CheckboxRow>
  <IconButton
    icon={expanded ? ChevronDown : ChevronRight}
    label={t("undo-show", { path })}
    aria-expanded={expanded}
    disabled={error !== null || settled}
    small
    onclick={() => (expanded = !expanded)}
  />
</div>
<div class="more">
  {#if file.from}<p class="dim verbatim">
      {t("undo-moves", { path: displayName(file.from) })}
    </p>{/if}
  {#if warning}
    {const isSerious = $derived(Boolean(error ?? clash) || file.origin !== "unreported")}
    <p class={["verbatim", { dim: !isSerious }]}>
      {#if isSerious}<TriangleExclamationPoint color="var(--warning)" />{/if}{warning}
    </p>
  {/if}
  {#if shared && !settled && !error}<p class="dim">{t("undo-shared")}</p>{/if}
  {#each overlaps as { line, now, restored }, index (index)}
    <div class="overlap selectable">
      {#each [[t( "overlap-now", { line } ), now], [t("overlap-restored"), restored]] as [title, text] (title)}
        <div>
          <small class="dim">{title}</small>
          <pre class={["verbatim", { dim: !text }]}>{text
              ? displayText(text.replace(/\r?\n$/, "").replaceAll("\r\n", "\n"))
              : t("overlap-nothing")}</pre>
        </div>
      {/each}
    </div>
  {/each}
  {#if clash === "lines" && way}
    <div role="radiogroup" aria-label={t("undo-ways", { path })}>
      {#each WAYS as option (option)}
        <label class="row">
          <input type="radio" {name} value={option} bind:group={way} />{t("undo-way", {
            way: option,
          })}
        </label>
      {/each}
    </div>
  {/if}
  {#if diffQuery.value}
    {const diff = $derived(diffQuery.value)}
    <div class="diff" style:--digits={String(diff.shape.last_line).length}>
      <DiffFacts shape={diff.shape} showsRename={false} />
      {#each diff.firstPage as row, index (index)}
        {#if row.type !== "hunk"}<DiffCells {diff} {row} />{:else if index > 0}<hr />{/if}
      {/each}
      {#if diff.shape.row_count > diff.firstPage.length}
        <small class="dim">
          {t("and-more", { count: diff.shape.row_count - diff.firstPage.length })}
        </small>
      {/if}
    </div>
  {:else if diffQuery.errorText}
    <p class="verbatim">{diffQuery.errorText}</p>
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
  /* The description wraps before the file's name is cut short. */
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
