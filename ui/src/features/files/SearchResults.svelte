<!-- The focus stays in the search box, whose keys move through these rows. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { drag } from "../../kit/drag.svelte";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { type Bindings, cursorKeys, handleKey } from "../../kit/keys";
  import { lastName, parentOf, readable } from "../../kit/readable";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import type { ProjectFiles } from "../../model/files/project";
  import MenuRow from "../../kit/MenuRow.svelte";
  import type { Menus } from "./menus";
  import { type Piece, type Result, resultsOf } from "./results";

  interface Props {
    files: ProjectFiles;
    menus: Menus;
    id: string;
    /** Shows a folder in the tree. */
    onfolder: (path: string) => void;
  }
  const { files, menus, id, onfolder }: Props = $props();

  let list: { reveal: (index: number) => void } | undefined = $state();
  const results = $derived(resultsOf(files.search.paths, files.search.matches));
  let active = $state(0);

  $effect(() => {
    if (files.search.query && files.search.mode) untrack(() => move(0));
  });

  // Lines can go while the cursor is on the last of them.
  $effect(() => {
    if (results.length > 0 && active >= results.length) active = results.length - 1;
  });

  export function activeId(): string | undefined {
    return results[active] && `${id}-${active}`;
  }

  export function keys(): Bindings {
    const result = results[active];
    const row = document.getElementById(`${id}-${active}`);
    const menu = (): unknown => result && row && showMenu(row, result);
    return {
      ...cursorKeys(active, move),
      Enter: onActive((result) => open(result, true)),
      "Mod+Enter": onActive((result) => files.attach(result)),
      ContextMenu: menu,
      "Shift+F10": menu,
    };
  }

  /** A key can come before the results for the letters in front of it. */
  const onActive = (action: (result: Result) => unknown) => async (): Promise<void> => {
    await files.search.settled();
    const result = results[active];
    if (result) await action(result);
  };

  function move(to: number): void {
    active = Math.max(0, Math.min(results.length - 1, to));
    if (results.length > 0) list?.reveal(active);
  }

  function open({ path, kind, line }: Result, keep: boolean): unknown {
    return kind === "folder" ? onfolder(path) : files.viewer.open(path, { keep, line });
  }

  function showMenu(from: Event | Element, result: Result): void {
    menus.forEntry(from, {
      ...result,
      line: result.line ?? undefined,
      open: () => open(result, true),
    });
  }
</script>

{#snippet pieces(all: Piece[])}
  {#each all as { text, marked }, index (index)}{#if marked}<mark>
        {readable(text)}
      </mark>{:else}{readable(text)}{/if}{/each}
{/snippet}

<VirtualList
  bind:this={list}
  {id}
  role="tree"
  aria-label={t("search-results")}
  items={results}
  key={(_, index) => String(index)}
  keep={active}
  hidden={results.length === 0}
>
  {#snippet row(result, index)}
    {const match = $derived(result.match)}
    {const path = $derived(result.path)}
    {const name = $derived(readable(lastName(result.path)))}
    <MenuRow
      id="{id}-{index}"
      {name}
      aria-label={match
        ? t("search-line", {
            line: String(match.line),
            text: match.before + match.found + match.after,
          })
        : `${name} ${readable(parentOf(result.path))}`.trim()}
      depth={match ? 1 : 0}
      selected={index === active}
      title={readable(result.path)}
      tabindex={index === active ? 0 : -1}
      onmenu={(event) => {
        active = index;
        showMenu(event, result);
      }}
      onclick={(event) => {
        active = index;
        open(result, event.detail > 1);
      }}
      onkeydown={(event) => handleKey(event, keys())}
      onpointerdown={(event) => drag.watch(event, () => ({ entries: [result], label: name }))}
      {@attach () => files.search.show(path)}
    >
      {#if match}
        <small class="dim">{match.line}</small>
        <code class="one-line">
          {@render pieces(
            [match.before, match.found, match.after].map((text, at) => ({
              text: text.replaceAll("\t", " "),
              marked: at === 1,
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
