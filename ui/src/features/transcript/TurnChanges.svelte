<!-- The end of a turn: what it changed, and the way back. -->
<script lang="ts">
  import { Info } from "@lucide/svelte";
  import type { TurnChanges } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import FileLine from "../../kit/FileLine.svelte";
  import LineCounts from "../../kit/LineCounts.svelte";
  import UncoveredNote from "../../kit/UncoveredNote.svelte";
  import { describe, t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import { Loaded } from "../../model/loaded.svelte";
  import { reversalsOf, review } from "../../model/review.svelte";
  import { windows } from "../../model/windows.svelte";
  import { workspace } from "../../model/workspace.svelte";

  const { chat, changes }: { chat: Chat; changes: TurnChanges } = $props();

  const { turn, list, problem } = $derived(changes);
  const records = new Loaded(() => review.recordsOf(chat.id));
  const record = $derived(records.value?.find((it) => it.id === turn));
  const reversals = $derived(reversalsOf(turn, records.value ?? []));
  const count = $derived(list.count || (record ? record.standing + record.undone : 0));

  const show = (path = list.files[0]?.path): unknown =>
    windows.ask("main", "showChanges", chat.id, turn, path ?? null);

  function undo(why: "undo" | "redo", records: number[]): void {
    const project = workspace.current.project?.id;
    if (project !== undefined) void review.undo({ why, project, thread: chat.id, records });
  }
</script>

{#if count > 0}
  <div class="space">
    <div class="card" role="group" aria-label={t("turn-changes")}>
      <div class="head">
        <p>
          <strong>{t("files-changed", { count })}</strong>
          <LineCounts {...list} />
          {#if record?.undone}
            <span class="dim">{record.standing > 0 ? t("undone-partly") : t("undone")}</span>
          {:else if records.value && !record}
            <span class="dim">{t("turn-gone")}</span>
          {/if}
        </p>
        {#if record}<p class="actions">
            <Button onclick={() => show()}>{t("review")}</Button>
            {#if reversals.length > 0}<Button onclick={() => undo("redo", reversals)}>
                {t("redo")}
              </Button>{/if}
            {#if record.standing > 0}<Button onclick={() => undo("undo", [turn])}>
                {t("undo-turn")}
              </Button>{/if}
          </p>
        {/if}
      </div>
      <div class="files">
        {#each list.files as file (file.path)}
          <button class="row" disabled={!record} onclick={() => show(file.path)}>
            <FileLine {file} />
          </button>
        {/each}
        {#if count > list.files.length}
          <button class="row dim" disabled={!record} onclick={() => show()}>
            {t("and-more", { count: count - list.files.length })}
          </button>
        {/if}
        <UncoveredNote paths={list.uncovered} count={list.uncovered_count} />
      </div>
    </div>
  </div>
{:else if problem}
  <p class="note dim verbatim selectable">
    <Info />{problem.code === "changes-pending"
      ? describe(problem)
      : t("turn-no-undo", { cause: describe(problem) })}
  </p>
{:else}
  <div class="alone"><UncoveredNote paths={list.uncovered} count={list.uncovered_count} /></div>
{/if}

<style>
  .space {
    padding: 12px 0 4px;
  }
  .card {
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  .head,
  .head p {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
  }
  .head {
    justify-content: flex-end;
    min-height: calc(var(--control) + 14px);
    padding: 7px 8px 7px 12px;
  }
  .head p:not(.actions) {
    flex: 1 1 auto;
  }
  strong {
    font-weight: 600;
  }
  .files {
    padding: 4px;
    border-top: 1px solid var(--line);
  }
  .note {
    display: flex;
    gap: 7px;
    padding: 10px 0 6px;
  }
  .note > :global(svg) {
    margin-top: 2px;
  }
  .alone {
    margin: 6px -8px 0;
  }
</style>
