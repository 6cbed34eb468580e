<!-- A changed file on one line: what happened to it, its name, its folder and its line counts. -->
<script lang="ts">
  import { CircleQuestionMark } from "@lucide/svelte";
  import type { ChangedFile } from "../ipc";
  import FileIcon from "./FileIcon.svelte";
  import LineCounts from "./LineCounts.svelte";
  import { lastName, parentOf, readable } from "./readable";
  import { t } from "./words";

  const { file }: { file: ChangedFile } = $props();

  const { path, from, kind, folder, lines, origin, undone } = $derived(file);
  const inDoubt = $derived(origin !== null && origin !== "reported" && origin !== "unreported");
</script>

<FileIcon name={path} {folder} />
<span class={["names one-line", { undone }]} title={readable(path)}>
  <span>{readable(lastName(path))}</span><small class="dim">
    {from ? t("change-from", { path: readable(from) }) : readable(parentOf(path))}
  </small>
</span>
{#if inDoubt && !undone}
  <span class="dim doubt" role="img" aria-label={t("change-in-doubt")} title={t("change-in-doubt")}>
    <CircleQuestionMark />
  </span>
{/if}
{#if undone}
  <small class="dim state">{t("undone")}</small>
{:else if lines}
  <LineCounts added={lines[0]} removed={lines[1]} />
{/if}
<b
  class={kind}
  role="img"
  aria-label={t("change-kind", { kind })}
  title={t("change-kind", { kind })}
>
  {t("change-letter", { kind })}
</b>

<style>
  .names {
    flex: 1;
  }
  .names small {
    margin-left: 7px;
  }
  .undone > span {
    text-decoration: line-through;
  }
  .doubt {
    display: flex;
  }
  .state,
  .doubt {
    flex: none;
  }
  b {
    flex: none;
    min-width: 10px;
    color: var(--warning);
    font: var(--size-code) var(--mono);
  }
  .added {
    color: var(--success);
  }
  .deleted {
    color: var(--danger);
  }
</style>
