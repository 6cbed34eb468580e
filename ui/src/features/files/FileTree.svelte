<!-- The tree of a project's files, with its keys, menus and drag and drop. -->
<script lang="ts">
  import { ChevronDown, ChevronRight, Square, SquareCheck } from "@lucide/svelte";
  import { tick, untrack } from "svelte";
  import { displayName } from "../../kit/control-characters";
  import { drag, type Dragged, dropTarget } from "../../kit/drag.svelte";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { t } from "../../kit/i18n";
  import { chordOf, handleKey, isMac } from "../../kit/keys";
  import { openMenu } from "../../kit/menu.svelte";
  import MenuRow from "../../kit/MenuRow.svelte";
  import { parentOf } from "../../kit/paths";
  import VirtualList from "../../kit/VirtualList.svelte";
  import type { FileMenus } from "./file-menus";
  import { type FileOperations, messageArgsOf } from "./file-operations";
  import type { EntryRow } from "./tree-rows";
  import type { TreeState } from "./tree-state.svelte";

  const {
    tree,
    menus,
    operations,
  }: { tree: TreeState; menus: FileMenus; operations: FileOperations } = $props();

  let list: { reveal: (index: number) => void } | undefined = $state();
  let element: HTMLElement;
  const foundIndex = $derived(tree.rows.findIndex((row) => row.path === tree.cursor));
  const cursorIndex = $derived(Math.max(0, foundIndex));
  /**
   * The cursor's path while it has a row. Unlike the index, it stays when rows above come and go.
   */
  const cursorPath = $derived(foundIndex < 0 ? null : tree.cursor);

  $effect(() => {
    if (cursorPath !== null) untrack(() => list?.reveal(cursorIndex));
  });

  export async function focus(): Promise<void> {
    await tick();
    element
      .querySelector<HTMLElement>("[role=treeitem][tabindex='0']")
      ?.focus({ preventScroll: true });
  }

  function onclick(event: MouseEvent, row: EntryRow): void {
    if (event.shiftKey) tree.extendTo(row);
    else if (tree.selecting || (isMac ? event.metaKey : event.ctrlKey)) tree.toggle(row);
    else if (event.detail < 2 || row.kind === "file") void tree.activate(row, event.detail > 1);
  }

  function onmenu(from: Event, row: EntryRow): void {
    const targets = tree.targetsOf(row);
    if (targets.length > 1)
      return openMenu(from, t("selected", { count: targets.length }), menus.forSelection(targets));
    if (!tree.selecting) tree.selectOnly(row.path);
    const open = (): unknown => tree.isOpen(row) || tree.activate(row, true);
    menus.forEntry(from, { ...row, open, select: () => tree.beginSelecting(row.path) });
  }

  function onkeydown(event: KeyboardEvent, row: EntryRow): void {
    // These actions remove the focused row, so the focus is restored afterwards.
    const thenFocus = (action: () => Promise<void>) => () => action().then(focus);
    const remove = thenFocus(() => operations.delete(tree.targetsOf(row)));
    const handled = handleKey(event, {
      ...tree.keys(row),
      ContextMenu: () => onmenu(event, row),
      "Shift+F10": () => onmenu(event, row),
      F2: thenFocus(() => operations.rename(row)),
      Delete: remove,
      "Mod+Backspace": remove,
      "Mod+c": () => operations.copyPaths(tree.targetsOf(row)),
    });
    if (!handled && /^(Shift\+)?.$/u.test(chordOf(event))) {
      event.preventDefault();
      tree.typeAhead(row, event.key);
    }
    if (tree.cursor !== row.path && event.defaultPrevented) void focus();
  }

  const dropInto =
    (folder: string) =>
    async ({ entries, externalPaths }: Dragged): Promise<void> => {
      const moving = entries.filter(({ path }) => parentOf(path) !== folder);
      // Dropping a folder on itself is a change of mind, and so shows no error.
      if (moving.length > 0 && !entries.some(({ path }) => path === folder))
        await operations.move(moving, folder);
      if (externalPaths.length > 0) await operations.copyIn(externalPaths, folder);
    };

  function beginDrag(event: PointerEvent, row: EntryRow): void {
    drag.begin(event, () => ({
      entries: tree.targetsOf(row),
      label: t("dragged", messageArgsOf(tree.targetsOf(row))),
    }));
  }
</script>

<div class="tree" bind:this={element}>
  <VirtualList
    bind:this={list}
    role="tree"
    aria-label={t("files")}
    aria-multiselectable="true"
    items={tree.rows}
    key={(row) => row.path}
    keepMounted={cursorIndex}
    oncontextmenu={(event) => menus.forProject(event)}
    {@attach dropTarget(dropInto(""))}
  >
    {#snippet row(row, index)}
      {#if row.kind === "note"}
        <div
          role="treeitem"
          aria-level={row.depth + 1}
          aria-selected="false"
          aria-disabled="true"
          class={["note dim verbatim", { error: row.isError }]}
          style:--depth={row.depth}
          {@attach dropTarget(dropInto(parentOf(row.path)))}
        >
          {row.text}
        </div>
      {:else}
        {const open = $derived(tree.isOpen(row))}
        {const mark = $derived(tree.files.git.markOf(row.path))}
        {const selected = $derived(tree.selected.has(row.path))}
        <MenuRow
          name={displayName(row.name)}
          depth={row.depth}
          {selected}
          aria-posinset={row.position}
          aria-setsize={row.siblingCount}
          aria-expanded={open}
          description={mark && t("git-mark", { mark })}
          tabindex={index === cursorIndex ? 0 : -1}
          onmenu={(event) => onmenu(event, row)}
          onclick={(event) => onclick(event, row)}
          onkeydown={(event) => onkeydown(event, row)}
          onpointerdown={(event) => beginDrag(event, row)}
          {@attach dropTarget(dropInto(row.kind === "folder" ? row.path : parentOf(row.path)))}
        >
          <span class="twisty dim">
            {#if tree.selecting}
              {#if selected}<SquareCheck color="var(--accent)" />{:else}<Square />{/if}
            {:else if open}<ChevronDown />{:else if open === false}<ChevronRight />{/if}
          </span>
          <span class={["entry", { ignored: mark === "ignored" }]}>
            <FileIcon name={row.name} folder={row.kind === "folder"} {open} />
            <span class="one-line">{displayName(row.name)}</span>
          </span>
          {#if mark && mark !== "ignored"}
            <code
              data-mark={mark}
              data-letter={t("git-letter", { mark })}
              title={t("git-mark", { mark })}
            ></code>
          {/if}
        </MenuRow>
      {/if}
    {/snippet}
  </VirtualList>
</div>

<style>
  .tree {
    display: contents;
  }
  .note {
    display: flex;
    align-items: center;
    min-height: var(--row);
    padding: 4px 8px 4px calc(var(--icon) + 13px + var(--depth) * 14px);
  }
  .twisty {
    display: flex;
    flex: none;
    width: var(--icon);
  }
  .entry {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 7px;
  }
  .ignored {
    color: var(--dim);
    font-style: italic;
  }
  .ignored > :global(span > svg) {
    opacity: 0.55;
  }
  code {
    flex: none;
    color: var(--warning);
  }
  /* The git letter is drawn by CSS, so that it is no part of the row's name. */
  [data-letter]::before {
    content: attr(data-letter);
  }
  [data-mark="added"],
  [data-mark="untracked"] {
    color: var(--success);
  }
  [data-mark="deleted"],
  [data-mark="conflicted"] {
    color: var(--danger);
  }
</style>
