<script lang="ts">
  import { Ellipsis, X } from "@lucide/svelte";
  import { tick, untrack } from "svelte";
  import Button from "../../kit/Button.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import Notice from "../../kit/Notice.svelte";
  import { parentOf } from "../../kit/readable";
  import SearchBar from "../../kit/SearchBar.svelte";
  import { t } from "../../kit/words";
  import type { ProjectFiles } from "../../model/files/project";
  import FileTree from "./FileTree.svelte";
  import { Menus } from "./menus";
  import { Operations } from "./operations";
  import SearchOptions from "./SearchOptions.svelte";
  import SearchResults from "./SearchResults.svelte";
  import { Tree } from "./tree.svelte";

  const props: { files: ProjectFiles } = $props();

  // The pane is made anew for each project.
  const files = untrack(() => props.files);
  const { search } = files;
  const tree = new Tree(files);
  const operations = new Operations(files, (path) => tree.selectOnly(path));
  const menus = new Menus(files, operations);
  const id = $props.id();
  const summonedBefore = search.summoned;

  let bar: SearchBar;
  let treeView: FileTree | undefined = $state();
  let results: SearchResults | undefined = $state();

  $effect(() => {
    if (search.summoned > summonedBefore) void tick().then(() => bar.summon());
  });

  $effect(() => {
    files.folders.selected = tree.chosen.filter((it) => it.kind === "folder").map((it) => it.path);
  });

  async function showFolder(path: string): Promise<void> {
    const chain = [];
    for (let folder = path; folder; folder = parentOf(folder)) chain.push(folder);
    search.set({ query: "" });
    await files.folders.setExpanded(chain, true);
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
  {#if files.folders.watchProblem}
    <Notice text={files.folders.watchProblem}>
      <Button onclick={() => files.refresh()}>{t("refresh")}</Button>
    </Notice>
  {/if}
  <FileTree bind:this={treeView} {tree} {menus} {operations} />
  {#if tree.selecting || tree.chosen.length > 1}
    <div class="selection" role="group" aria-label={t("selection")}>
      <span class="one-line" aria-live="polite">
        {t("selected", { count: tree.chosen.length })}
      </span>
      {#each menus.forSelection(tree.chosen) as { label, icon, run } (label)}
        <IconButton {icon} {label} disabled={tree.chosen.length === 0} onclick={run} />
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
