<!-- The card at the end of a turn: the files that it changed, with Review, Undo and Redo. -->
<script lang="ts">
  import { Info } from "@lucide/svelte";
  import type { TurnChanges } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import type { Chat } from "../../model/chat.svelte";
  import { Query } from "../../model/query.svelte";
  import { reversalsOf, review } from "../../model/review.svelte";
  import { windows } from "../../model/windows.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import ChangedFileLine from "../../widgets/changes/ChangedFileLine.svelte";
  import LineCounts from "../../widgets/changes/LineCounts.svelte";
  import UncoveredNote from "../../widgets/changes/UncoveredNote.svelte";

  const { chat, changes }: { chat: Chat; changes: TurnChanges } = $props();

  const { turn, list, error } = $derived(changes);
  const records = new Query(() => review.recordsOf(chat.id));
  const record = $derived(records.value?.find((record) => record.id === turn));
  const reversals = $derived(reversalsOf(turn, records.value ?? []));
  const count = $derived(list.count || (record ? record.standing + record.undone : 0));

  const showChanges = (path = list.files[0]?.path): unknown =>
    windows.request("main", "showChanges", chat.id, turn, path ?? null);

  function undo(reason: "undo" | "redo", records: number[]): void {
    const project = workspace.current.project?.id;
    if (project !== undefined)
      void review.requestUndo({ reason, project, thread: chat.id, records });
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
            <Button onclick={() => showChanges()}>{t("review")}</Button>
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
          <button class="row" disabled={!record} onclick={() => showChanges(file.path)}>
            <ChangedFileLine {file} />
          </button>
        {/each}
        {#if count > list.files.length}
          <button class="row dim" disabled={!record} onclick={() => showChanges()}>
            {t("and-more", { count: count - list.files.length })}
          </button>
        {/if}
        <UncoveredNote paths={list.uncovered} count={list.uncovered_count} />
      </div>
    </div>
  </div>
{:else if error}
  <p class="note dim verbatim selectable">
    <Info />{error.code === "changes-pending"
      ? errorMessage(error)
      : t("turn-no-undo", { cause: errorMessage(error) })}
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
