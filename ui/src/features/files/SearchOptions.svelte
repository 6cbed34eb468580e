<!-- What a search looks in, and how far it has come. -->
<script lang="ts">
  import { Regex, Square } from "@lucide/svelte";
  import Button from "../../kit/Button.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { t } from "../../kit/words";
  import type { Search } from "../../model/files/search.svelte";

  const { search }: { search: Search } = $props();

  const lines = $derived(search.matches.reduce((sum, file) => sum + file.lines.length, 0));
  const status = $derived.by(() => {
    if (search.problem) return search.problem;
    if (search.outcome === "stopped") return t("search-stopped");
    if (search.mode === "names" && search.paths.length > 0) return "";
    if (search.outcome === "running") return t("searching");
    if (search.outcome === "truncated") return t("search-truncated");
    return lines > 0
      ? t("search-count", { lines, files: search.matches.length })
      : t("search-nothing");
  });
</script>

<div role="group" aria-label={t("search-in")}>
  <Button look="quiet" aria-pressed={search.mode === "names"} onclick={() => search.begin("names")}>
    {t("search-names")}
  </Button>
  <Button
    look="quiet"
    aria-pressed={search.mode === "contents"}
    onclick={() => search.begin("contents")}
  >
    {t("search-contents")}
  </Button>
  <span></span>
  {#if search.outcome === "running" && status}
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
