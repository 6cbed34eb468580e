<!--
  A file search's results. The focus stays in the search box, whose keys move through these rows.
-->
<script lang="ts">
  import { untrack } from "svelte";
  import { displayName } from "../../kit/control-characters";
  import { drag } from "../../kit/drag.svelte";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { t } from "../../kit/i18n";
  import { type Bindings, cursorKeys, handleKey } from "../../kit/keys";
  import MenuRow from "../../kit/MenuRow.svelte";
  import { baseName, parentOf } from "../../kit/paths";
  import VirtualList from "../../kit/VirtualList.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import type { FileMenus } from "./file-menus";
  import { type ResultRow, resultRowsOf, type TextPiece } from "./result-rows";

  interface Props {
    files: ProjectFiles;
    menus: FileMenus;
    id: string;
    /** Called to show a folder in the tree. */
    onfolder: (path: string) => void;
  }
  const { files, menus, id, onfolder }: Props = $props();

  let list: { reveal: (index: number) => void } | undefined = $state();
  const results = $derived(resultRowsOf(files.search.paths, files.search.matches));
  let activeIndex = $state(0);

  $effect(() => {
    if (files.search.query && files.search.mode) untrack(() => move(0));
  });

  // Matching lines can disappear while the cursor is on the last of them.
  $effect(() => {
    if (results.length > 0 && activeIndex >= results.length) activeIndex = results.length - 1;
  });

  export function activeId(): string | undefined {
    return results[activeIndex] && `${id}-${activeIndex}`;
  }

  export function keys(): Bindings {
    const result = results[activeIndex];
    const row = document.getElementById(`${id}-${activeIndex}`);
    const menu = (): unknown => result && row && showMenu(row, result);
    return {
      ...cursorKeys(activeIndex, move),
      Enter: onActive((result) => open(result, true)),
      "Mod+Enter": onActive((result) => files.addToContext(result)),
      ContextMenu: menu,
      "Shift+F10": menu,
    };
  }

  /**
   * Acts on the active result once the search has caught up, since a key can come before the
   * results.
   */
  const onActive = (action: (result: ResultRow) => unknown) => async (): Promise<void> => {
    await files.search.settled();
    const result = results[activeIndex];
    if (result) await action(result);
  };

  function move(to: number): void {
    activeIndex = Math.max(0, Math.min(results.length - 1, to));
    if (results.length > 0) list?.reveal(activeIndex);
  }

  function open({ path, kind, line }: ResultRow, keep: boolean): unknown {
    return kind === "folder" ? onfolder(path) : files.viewer.open(path, { keep, line });
  }

  function showMenu(from: Event | Element, result: ResultRow): void {
    menus.forEntry(from, {
      ...result,
      line: result.line ?? undefined,
      open: () => open(result, true),
    });
  }
</script>

{#snippet pieces(all: TextPiece[])}
  {#each all as { text, marked }, index (index)}{#if marked}<mark>
        {displayName(text)}
      </mark>{:else}{displayName(text)}{/if}{/each}
{/snippet}

<VirtualList
  bind:this={list}
  {id}
  role="tree"
  aria-label={t("search-results")}
  items={results}
  key={(_, index) => String(index)}
  keepMounted={activeIndex}
  hidden={results.length === 0}
>
  {#snippet row(result, index)}
    {const match = $derived(result.match)}
    {const path = $derived(result.path)}
    {const name = $derived(displayName(baseName(result.path)))}
    <MenuRow
      id="{id}-{index}"
      {name}
      aria-label={match
        ? t("search-line", {
            line: String(match.line),
            text: match.before + match.found + match.after,
          })
        : `${name} ${displayName(parentOf(result.path))}`.trim()}
      depth={match ? 1 : 0}
      selected={index === activeIndex}
      title={displayName(result.path)}
      tabindex={index === activeIndex ? 0 : -1}
      onmenu={(event) => {
        activeIndex = index;
        showMenu(event, result);
      }}
      onclick={(event) => {
        activeIndex = index;
        open(result, event.detail > 1);
      }}
      onkeydown={(event) => handleKey(event, keys())}
      onpointerdown={(event) => drag.begin(event, () => ({ entries: [result], label: name }))}
      {@attach () => files.search.registerRow(path)}
    >
      {#if match}
        <small class="dim">{match.line}</small>
        <code class="one-line">
          {@render pieces(
            [match.before, match.found, match.after].map((text, part) => ({
              text: text.replaceAll("\t", " "),
              marked: part === 1,
            })),
          )}
        </code>
      {:else}
        <FileIcon {name} folder={result.kind === "folder"} />
        <span class="one-line">
          {@render pieces(result.name)}{result.line ? `:${result.line}` : ""}
          <small class="dim">{@render pieces(result.folder)}</small>
        </span>
      {/if}
    </MenuRow>
  {/snippet}
</VirtualList>

<style>
  .one-line {
    flex: 1;
  }
  small {
    flex: none;
    font-size: calc(var(--size) - 1px);
    font-variant-numeric: tabular-nums;
  }
  span > small {
    margin-left: 4px;
  }
  mark {
    background: none;
    color: var(--accent);
    font-weight: 650;
  }
</style>
