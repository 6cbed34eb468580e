<script lang="ts">
  import { ChevronDown, ChevronRight, Square, SquareCheck } from "@lucide/svelte";
  import { tick, untrack } from "svelte";
  import { drag, type Dragged, dropTarget } from "../../kit/drag.svelte";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { chord, handleKey, isMac } from "../../kit/keys";
  import { openMenu } from "../../kit/menu.svelte";
  import { parentOf, readable } from "../../kit/readable";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import MenuRow from "../../kit/MenuRow.svelte";
  import type { Menus } from "./menus";
  import { naming, type Operations } from "./operations";
  import type { Row } from "./rows";
  import type { Tree } from "./tree.svelte";

  const { tree, menus, operations }: { tree: Tree; menus: Menus; operations: Operations } =
    $props();

  let list: { reveal: (index: number) => void } | undefined = $state();
  let element: HTMLElement;
  const found = $derived(tree.rows.findIndex((row) => row.path === tree.cursor));
  const at = $derived(Math.max(0, found));
  /** Rows that come and go above the cursor must not scroll to it. */
  const pointedAt = $derived(found < 0 ? null : tree.cursor);

  $effect(() => {
    if (pointedAt !== null) untrack(() => list?.reveal(at));
  });

  export async function focus(): Promise<void> {
    await tick();
    element
      .querySelector<HTMLElement>("[role=treeitem][tabindex='0']")
      ?.focus({ preventScroll: true });
  }

  function onclick(event: MouseEvent, row: Row): void {
    if (event.shiftKey) tree.extendTo(row);
    else if (tree.selecting || (isMac ? event.metaKey : event.ctrlKey)) tree.toggle(row);
    else if (event.detail < 2 || row.kind === "file") void tree.activate(row, event.detail > 1);
  }

  function onmenu(from: Event, row: Row): void {
    const subjects = tree.subjects(row);
    if (subjects.length > 1)
      return openMenu(
        from,
        t("selected", { count: subjects.length }),
        menus.forSelection(subjects),
      );
    if (!tree.selecting) tree.selectOnly(row.path);
    const open = (): unknown => tree.isOpen(row) || tree.activate(row, true);
    menus.forEntry(from, { ...row, open, select: () => tree.beginSelecting(row.path) });
  }

  function onkeydown(event: KeyboardEvent, row: Row): void {
    // The row that had the focus is gone afterwards.
    const thenFocus = (action: () => Promise<void>) => () => action().then(focus);
    const remove = thenFocus(() => operations.delete(tree.subjects(row)));
    const handled = handleKey(event, {
      ...tree.keys(row),
      ContextMenu: () => onmenu(event, row),
      "Shift+F10": () => onmenu(event, row),
      F2: thenFocus(() => operations.rename(row)),
      Delete: remove,
      "Mod+Backspace": remove,
      "Mod+c": () => operations.copyPaths(tree.subjects(row)),
    });
    if (!handled && /^(Shift\+)?.$/u.test(chord(event))) {
      event.preventDefault();
      tree.typeAhead(row, event.key);
    }
    if (tree.cursor !== row.path && event.defaultPrevented) void focus();
  }

  const into =
    (folder: string) =>
    async ({ entries, outside }: Dragged): Promise<void> => {
      const moving = entries.filter(({ path }) => parentOf(path) !== folder);
      // Letting go on the dragged folder itself is a change of mind, not a mistake.
      if (moving.length > 0 && !entries.some(({ path }) => path === folder))
        await operations.move(moving, folder);
      if (outside.length > 0) await operations.copyIn(outside, folder);
    };

  function carry(event: PointerEvent, row: Row): void {
    drag.watch(event, () => ({
      entries: tree.subjects(row),
      label: t("dragged", naming(tree.subjects(row))),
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
    keep={at}
    oncontextmenu={(event) => menus.forProject(event)}
    {@attach dropTarget(into(""))}
  >
    {#snippet row(row, index)}
      {#if row.kind === "note"}
        <div
          role="treeitem"
          aria-level={row.depth + 1}
          aria-selected="false"
          aria-disabled="true"
          class={["note dim verbatim", { problem: row.problem }]}
          style:--depth={row.depth}
          {@attach dropTarget(into(parentOf(row.path)))}
        >
          {row.text}
        </div>
      {:else}
        {const open = $derived(tree.isOpen(row))}
        {const mark = $derived(tree.files.git.markOf(row.path))}
        {const selected = $derived(tree.selected.has(row.path))}
        <MenuRow
          name={readable(row.name)}
          depth={row.depth}
          {selected}
          aria-posinset={row.place}
          aria-setsize={row.siblings}
          aria-expanded={open}
          description={mark && t("git-mark", { mark })}
          tabindex={index === at ? 0 : -1}
          onmenu={(event) => onmenu(event, row)}
          onclick={(event) => onclick(event, row)}
          onkeydown={(event) => onkeydown(event, row)}
          onpointerdown={(event) => carry(event, row)}
          {@attach dropTarget(into(row.kind === "folder" ? row.path : parentOf(row.path)))}
        >
          <span class="twisty dim">
            {#if tree.selecting}
              {#if selected}<SquareCheck color="var(--accent)" />{:else}<Square />{/if}
            {:else if open}<ChevronDown />{:else if open === false}<ChevronRight />{/if}
          </span>
          <span class={["entry", { ignored: mark === "ignored" }]}>
            <FileIcon name={row.name} folder={row.kind === "folder"} {open} />
            <span class="one-line">{readable(row.name)}</span>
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
  /* A sign, which is no part of the row's name. */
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
