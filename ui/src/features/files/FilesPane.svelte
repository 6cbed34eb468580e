<!-- The Files pane: the search box, and below it the search's results or the file tree. -->
<script lang="ts">
  import { Ellipsis, X } from "@lucide/svelte";
  import { tick, untrack } from "svelte";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import Notice from "../../kit/Notice.svelte";
  import { parentOf } from "../../kit/paths";
  import SearchBar from "../../kit/SearchBar.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { FileMenus } from "./file-menus";
  import { FileOperations } from "./file-operations";
  import FileTree from "./FileTree.svelte";
  import SearchOptions from "./SearchOptions.svelte";
  import SearchResults from "./SearchResults.svelte";
  import { TreeState } from "./tree-state.svelte";

  const props: { files: ProjectFiles } = $props();

  // The pane is mounted again for each project, so `files` never changes.
  const files = untrack(() => props.files);
  const { search } = files;
  const tree = new TreeState(files);
  const operations = new FileOperations(files, (path) => tree.selectOnly(path));
  const menus = new FileMenus(files, operations);
  const id = $props.id();
  const initialFocusRequests = search.focusRequests;

  let bar: SearchBar;
  let treeView: FileTree | undefined = $state();
  let results: SearchResults | undefined = $state();

  $effect(() => {
    if (search.focusRequests > initialFocusRequests) void tick().then(() => bar.focus());
  });

  $effect(() => {
    files.folders.selected = tree.selectedRows
      .filter((row) => row.kind === "folder")
      .map((row) => row.path);
  });

  async function showFolder(path: string): Promise<void> {
    const ancestors = [];
    for (let folder = path; folder; folder = parentOf(folder)) ancestors.push(folder);
    search.set({ query: "" });
    await files.folders.setExpanded(ancestors, true);
    tree.selectOnly(path);
    await treeView?.focus();
  }
</script>

<SearchBar
  bind:this={bar}
  bind:query={() => search.query, (query) => search.set({ query })}
  label={t("search-files")}
  {results}
  {id}
  onleave={() => treeView?.focus()}
  onfocus={() => search.mode === "names" && search.reindex()}
>
  <IconButton
    icon={Ellipsis}
    label={t("project-actions")}
    aria-haspopup="menu"
    onclick={(event) => menus.forProject(event)}
  />
</SearchBar>

{#if search.active}
  <SearchOptions {search} />
  <SearchResults bind:this={results} {files} {menus} {id} onfolder={showFolder} />
{/if}

<div class="browse" hidden={search.active}>
  {#if files.folders.watchErrorText}
    <Notice text={files.folders.watchErrorText}>
      <Button onclick={() => files.refresh()}>{t("refresh")}</Button>
    </Notice>
  {/if}
  <FileTree bind:this={treeView} {tree} {menus} {operations} />
  {#if tree.selecting || tree.selectedRows.length > 1}
    <div class="selection" role="group" aria-label={t("selection")}>
      <span class="one-line" aria-live="polite">
        {t("selected", { count: tree.selectedRows.length })}
      </span>
      {#each menus.forSelection(tree.selectedRows) as { label, icon, run } (label)}
        <IconButton {icon} {label} disabled={tree.selectedRows.length === 0} onclick={run} />
      {/each}
      <IconButton icon={X} label={t("select-done")} onclick={() => tree.selectOnly(null)} />
    </div>
  {/if}
</div>

<style>
  .browse {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .selection {
    display: flex;
    align-items: center;
    padding: 4px 5px 4px 13px;
    border-top: 1px solid var(--line);
    background: var(--raised);
  }
  .selection span {
    flex: 1;
  }
</style>
