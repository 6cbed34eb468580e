<!-- A changed file on one line: what happened to it, its name, its folder and its line counts. -->
<script lang="ts">
  import { CircleQuestionMark } from "@lucide/svelte";
  import type { ChangedFile } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { t } from "../../kit/i18n";
  import { baseName, parentOf } from "../../kit/paths";
  import LineCounts from "./LineCounts.svelte";

  const { file }: { file: ChangedFile } = $props();

  const { path, from, kind, folder, lines, origin, undone } = $derived(file);
  const originUncertain = $derived(
    origin !== null && origin !== "reported" && origin !== "unreported",
  );
</script>

<FileIcon name={path} {folder} />
<span class={["names one-line", { undone }]} title={displayName(path)}>
  <span>{displayName(baseName(path))}</span><small class="dim">
    {from ? t("change-from", { path: displayName(from) }) : displayName(parentOf(path))}
  </small>
</span>
{#if originUncertain && !undone}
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
