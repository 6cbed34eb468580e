<!-- What one turn or a whole thread has changed, or everything that is uncommitted. -->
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
  import EmptyState from "../../kit/EmptyState.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import LineCounts from "../../kit/LineCounts.svelte";
  import { openMenu } from "../../kit/menu.svelte";
  import UncoveredNote from "../../kit/UncoveredNote.svelte";
  import { t } from "../../kit/words";
  import type { ProjectFiles } from "../../model/files/project";
  import { gitWork } from "../../model/git-work.svelte";
  import { Loaded } from "../../model/loaded.svelte";
  import { type Breadth, reversalsOf, review, type Undoing } from "../../model/review.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import ChangeRows from "./ChangeRows.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const BREADTHS: Breadth[] = ["turn", "thread", "uncommitted"];
  const name = $props.id();
  const { breadth, thread } = $derived(review);

  const shown = new Loaded(async () => {
    const [chosen, wanted, own, project] = [review.chosen, breadth, thread, files.id];
    void (wanted === "uncommitted" && files.git.version);
    const records = await review.recordsOf(own).catch(() => []);
    const turns = records.filter((it) => it.kind === "turn" && it.standing + it.undone > 0);
    const turn = turns.find((it) => it.id === chosen) ?? turns.at(-1);
    let scope: Scope | undefined;
    if (wanted === "uncommitted") scope = { type: wanted, project, thread: own };
    else if (own && turn) scope = { type: wanted, thread: own, turn: turn.id };
    const list = scope && (await call("change.list_files", { scope }));
    return { records, turns, turn: wanted === "turn" ? turn : undefined, scope, list };
  });
  const {
    records = [],
    turns = [],
    turn,
    scope,
    list,
  } = $derived(shown.value ?? ({} as Partial<NonNullable<typeof shown.value>>));

  function showMenu(event: Event): void {
    const undo = (why: Undoing["why"], ids: RecordSummary["id"][]): Promise<boolean> =>
      review.undo({ why, project: files.id, thread, records: ids });
    const reverted = records.findLast((it) => it.kind === "revert" && it.standing > 0);
    const [standing, reversals] = [
      turns.filter((it) => it.standing > 0),
      turn ? reversalsOf(turn.id, records) : [],
    ];
    openMenu(
      event,
      t("changes-actions"),
      [
        turn
          ? {
              label: t("undo-turn"),
              icon: Undo2,
              disabled: turn.standing === 0,
              run: () => undo("undo", [turn.id]),
            }
          : {
              label: t("undo-thread"),
              icon: Undo2,
              disabled: standing.length === 0,
              run: () =>
                undo(
                  "undo",
                  standing.map((it) => it.id),
                ),
            },
        ...(reversals.length > 0
          ? [{ label: t("redo"), icon: Redo2, run: () => undo("redo", reversals) }]
          : []),
        ...(reverted
          ? [{ label: t("unrevert-last"), icon: Redo2, run: () => undo("unrevert", [reverted.id]) }]
          : []),
        { label: t("refresh"), icon: RefreshCw, run: () => files.git.refresh() },
      ],
      (turn && turns.length > 1 ? turns : [])
        .map((it, index) => ({
          label: t("turn-number", { number: index + 1 }),
          hint: t("files-changed", { count: it.standing + it.undone }),
          checked: it === turn,
          run: () => (review.chosen = it === turns.at(-1) ? null : it.id),
        }))
        .reverse(),
    );
  }
</script>

<div class="breadths" role="radiogroup" aria-label={t("breadths")}>
  {#each BREADTHS as it (it)}
    <label class={{ on: it === breadth }}>
      <input
        type="radio"
        {name}
        checked={it === breadth}
        onchange={() => ([review.breadth, review.chosen] = [it, null])}
      />
      <span class="one-line">{t("breadth", { breadth: it })}</span>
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
  <ChangeRows {files} {scope} changed={list.files} />
{:else if shown.problem}
  <EmptyState icon={CircleExclamationPoint} title={t("changes-unlisted")} text={shown.problem} />
{:else if shown.value}
  <EmptyState
    icon={FileDiff}
    title={t("changes-empty-title")}
    text={t("changes-empty-text", { breadth })}
  />
{:else}
  <p class="gap dim">{t("loading")}</p>
{/if}
<div class="end">
  {#if list}<UncoveredNote paths={list.uncovered} count={list.uncovered_count} />{/if}
  {#if files.git.isRepository && workspace.current.project}
    {const project = $derived(workspace.current.project)}
    <Button icon={GitCommitHorizontal} onclick={() => gitWork.open({ type: "commit", project })}>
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
