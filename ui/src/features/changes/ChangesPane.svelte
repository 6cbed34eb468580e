<!--
  The Changes pane: what one turn or a whole thread has changed, or everything that is uncommitted.
-->
<script lang="ts">
  import {
    CircleExclamationPoint,
    Ellipsis,
    FileDiff,
    GitCommitHorizontal,
    Redo2,
    RefreshCw,
    Undo2,
  } from "@lucide/svelte";
  import { call, type RecordSummary, type Scope } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { dependOn } from "../../kit/depend-on";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { type MenuItem, openMenu } from "../../kit/menu.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { gitJob } from "../../model/git-job.svelte";
  import { Query } from "../../model/query.svelte";
  import { reversalsOf, review, type ScopeType, type UndoRequest } from "../../model/review.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import LineCounts from "../../widgets/changes/LineCounts.svelte";
  import UncoveredNote from "../../widgets/changes/UncoveredNote.svelte";
  import ChangedFileList from "./ChangedFileList.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const SCOPE_TYPES: ScopeType[] = ["turn", "thread", "uncommitted"];
  const name = $props.id();
  const { scopeType, thread } = $derived(review);

  const changes = new Query(async () => {
    const chosenTurn = review.chosenTurn;
    const type = scopeType;
    const threadId = thread;
    const project = files.id;
    if (type === "uncommitted") dependOn(files.git.version);
    const records = await review.recordsOf(threadId).catch(() => []);
    const turns = records.filter(
      (record) => record.kind === "turn" && record.standing + record.undone > 0,
    );
    const turn = turns.find((record) => record.id === chosenTurn) ?? turns.at(-1);
    let scope: Scope | undefined;
    if (type === "uncommitted") scope = { type, project, thread: threadId };
    else if (threadId && turn) scope = { type, thread: threadId, turn: turn.id };
    const list = scope && (await call("change.list_files", { scope }));
    return { records, turns, turn: type === "turn" ? turn : undefined, scope, list };
  });
  const {
    records = [],
    turns = [],
    turn,
    scope,
    list,
  } = $derived(changes.value ?? ({} as Partial<NonNullable<typeof changes.value>>));

  function chooseScopeType(type: ScopeType): void {
    review.scopeType = type;
    review.chosenTurn = null;
  }

  function undoItems(): MenuItem[] {
    const undo =
      (reason: UndoRequest["reason"], ids: RecordSummary["id"][]) => (): Promise<boolean> =>
        review.requestUndo({ reason, project: files.id, thread, records: ids });
    const undoable = (turn ? [turn] : turns)
      .filter((record) => record.standing > 0)
      .map((record) => record.id);
    const items: MenuItem[] = [
      {
        label: turn ? t("undo-turn") : t("undo-thread"),
        icon: Undo2,
        disabled: undoable.length === 0,
        run: undo("undo", undoable),
      },
    ];
    const reversals = turn ? reversalsOf(turn.id, records) : [];
    if (reversals.length > 0)
      items.push({ label: t("redo"), icon: Redo2, run: undo("redo", reversals) });
    const lastRevert = records.findLast(
      (record) => record.kind === "revert" && record.standing > 0,
    );
    if (lastRevert)
      items.push({
        label: t("unrevert-last"),
        icon: Redo2,
        run: undo("unrevert", [lastRevert.id]),
      });
    return items;
  }

  /** Returns an item for each turn, latest first, if there are several to choose from. */
  function turnItems(): MenuItem[] {
    if (!turn || turns.length < 2) return [];
    const items = turns.map((record, index) => ({
      label: t("turn-number", { number: index + 1 }),
      hint: t("files-changed", { count: record.standing + record.undone }),
      checked: record === turn,
      run: () => (review.chosenTurn = record === turns.at(-1) ? null : record.id),
    }));
    return items.reverse();
  }

  function showMenu(event: Event): void {
    const refresh = { label: t("refresh"), icon: RefreshCw, run: () => files.git.refresh() };
    openMenu(event, t("changes-actions"), [...undoItems(), refresh], turnItems());
  }
</script>

<div class="breadths" role="radiogroup" aria-label={t("breadths")}>
  {#each SCOPE_TYPES as option (option)}
    <label class={{ on: option === scopeType }}>
      <input
        type="radio"
        {name}
        checked={option === scopeType}
        onchange={() => chooseScopeType(option)}
      />
      <span class="one-line">{t("breadth", { breadth: option })}</span>
    </label>
  {/each}
</div>
<div class="summary">
  {#if list && list.count > 0}
    <span class="one-line dim">
      {turn && turn !== turns.at(-1)
        ? t("turn-earlier", { number: turns.indexOf(turn) + 1, count: list.count })
        : t("files-changed", { count: list.count })}
    </span>
    <LineCounts {...list} />
  {/if}
  <span class="gap"></span>
  <IconButton
    icon={Ellipsis}
    label={t("changes-actions")}
    aria-haspopup="menu"
    onclick={showMenu}
  />
</div>
{#if scope && list && list.count > 0}
  <ChangedFileList {files} {scope} changed={list.files} />
{:else if changes.errorText}
  <EmptyState
    icon={CircleExclamationPoint}
    title={t("changes-unlisted")}
    text={changes.errorText}
  />
{:else if changes.value}
  <EmptyState
    icon={FileDiff}
    title={t("changes-empty-title")}
    text={t("changes-empty-text", { breadth: scopeType })}
  />
{:else}
  <p class="gap dim">{t("loading")}</p>
{/if}
<div class="end">
  {#if list}<UncoveredNote paths={list.uncovered} count={list.uncovered_count} />{/if}
  {#if files.git.isRepository && workspace.current.project}
    {const project = $derived(workspace.current.project)}
    <Button icon={GitCommitHorizontal} onclick={() => gitJob.open({ type: "commit", project })}>
      {t("commit-open")}
    </Button>
  {/if}
</div>

<style>
  .breadths {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    margin: 0 8px;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--hover);
  }
  label {
    position: relative;
    display: flex;
    flex: 1 1 auto;
    align-items: center;
    justify-content: center;
    height: max(24px, var(--row) - 4px);
    padding: 0 6px;
    border-radius: 5px;
    color: var(--dim);
    font-size: calc(var(--size) - 1px);
  }
  .on {
    background: var(--raised);
    box-shadow: 0 0 0 1px var(--line);
    color: var(--text);
    font-weight: 550;
  }
  label input[type="radio"]:enabled {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border: 0;
    border-radius: inherit;
  }
  .summary {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    padding: 3px 5px 0 14px;
  }
  .gap {
    flex: 1;
  }
  p {
    padding: 0 14px;
  }
  .end {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 4px;
    padding: 6px 8px;
  }
</style>
