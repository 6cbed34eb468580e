<!-- A file search's options, its status, and its Stop button. -->
<script lang="ts">
  import { Regex, Square } from "@lucide/svelte";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import type { FileSearch } from "../../model/files/search.svelte";

  const { search }: { search: FileSearch } = $props();

  const lineCount = $derived(search.matches.reduce((sum, file) => sum + file.lines.length, 0));
  const status = $derived.by(() => {
    if (search.errorText) return search.errorText;
    if (search.status === "stopped") return t("search-stopped");
    if (search.mode === "names" && search.paths.length > 0) return "";
    if (search.status === "running") return t("searching");
    if (search.status === "truncated") return t("search-truncated");
    return lineCount > 0
      ? t("search-count", { lines: lineCount, files: search.matches.length })
      : t("search-nothing");
  });
</script>

<div role="group" aria-label={t("search-in")}>
  <Button look="quiet" aria-pressed={search.mode === "names"} onclick={() => search.focus("names")}>
    {t("search-names")}
  </Button>
  <Button
    look="quiet"
    aria-pressed={search.mode === "contents"}
    onclick={() => search.focus("contents")}
  >
    {t("search-contents")}
  </Button>
  <span></span>
  {#if search.status === "running" && status}
    <IconButton icon={Square} label={t("search-stop")} onclick={() => search.stop()} />
  {/if}
  {#if search.mode === "contents"}
    <IconButton
      icon={Regex}
      label={t("search-regex")}
      aria-pressed={search.regex}
      onclick={() => search.set({ regex: !search.regex })}
    />
  {/if}
</div>
<p role="status" class={["dim verbatim", { "spoken-only": !status }]}>{status}</p>

<style>
  div {
    display: flex;
    flex: none;
    gap: 2px;
    padding: 0 6px 5px 8px;
  }
  span {
    flex: 1;
  }
  div :global(button[aria-pressed="true"]) {
    background: var(--selected);
    color: var(--accent);
  }
  p {
    padding: 0 14px 5px;
    font-size: calc(var(--size) - 1px);
  }
</style>
