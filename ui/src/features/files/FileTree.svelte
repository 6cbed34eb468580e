<script lang="ts">
  import { ChevronDown, ChevronRight, Ellipsis } from "@lucide/svelte";
  import { tick, untrack } from "svelte";
  import FileIcon from "../../kit/FileIcon.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import { readable } from "../../kit/readable";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import { workspace } from "../../model/workspace.svelte";
  import { openEntryMenu } from "./actions";
  import { parentOf, type Row, type Tree } from "./tree.svelte";

  const { tree }: { tree: Tree } = $props();

  let list: { reveal: (index: number) => void } | undefined = $state();
  let element: HTMLElement;
  const at = $derived(
    Math.max(
      0,
      tree.rows.findIndex((row) => row.path === tree.cursor),
    ),
  );

  $effect(() => {
    if (!workspace.chat?.busy) untrack(() => void tree.refresh());
  });

  async function moveTo(row: Row | undefined): Promise<void> {
    if (!row) return;
    tree.cursor = row.path;
    list?.reveal(at);
    await tick();
    element
      .querySelector<HTMLElement>("[role=treeitem][tabindex='0']")
      ?.focus({ preventScroll: true });
  }

  function activate(row: Row): void {
    tree.cursor = row.path;
    if (row.kind === "folder") void tree.toggle(row.path);
  }

  function onkeydown(event: KeyboardEvent, row: Row): void {
    const rows = tree.rows.filter((it) => it.kind !== "note");
    const [index, open] = [rows.indexOf(row), tree.expanded.has(row.path)];
    const menu = (): void => openEntryMenu(event, tree.project, row);
    handleKey(event, {
      ArrowDown: () => moveTo(rows[index + 1]),
      ArrowUp: () => moveTo(rows[index - 1]),
      ArrowRight: () => (open ? moveTo(rows[index + 1]) : row.kind === "folder" && activate(row)),
      ArrowLeft: () =>
        open ? activate(row) : moveTo(rows.find((it) => it.path === parentOf(row.path))),
      Home: () => moveTo(rows[0]),
      End: () => moveTo(rows.at(-1)),
      Enter: () => activate(row),
      ContextMenu: menu,
      "Shift+F10": menu,
    });
  }
</script>

<svelte:window onfocus={() => tree.refresh()} />

<div class="tree" bind:this={element}>
  <VirtualList
    bind:this={list}
    role="tree"
    aria-label={t("files")}
    items={tree.rows}
    key={(row) => row.path}
    keep={at}
  >
    {#snippet row(row, index)}
      {#if row.kind === "note"}
        <div
          role="treeitem"
          aria-level={row.depth + 1}
          aria-selected="false"
          aria-disabled="true"
          class="note dim verbatim"
          style:--depth={row.depth}
        >
          {row.text}
        </div>
      {:else}
        {const open = $derived(row.kind === "folder" ? tree.expanded.has(row.path) : undefined)}
        <div
          class="row"
          style:--depth={row.depth}
          role="treeitem"
          aria-label={readable(row.name)}
          aria-level={row.depth + 1}
          aria-posinset={row.place}
          aria-setsize={row.siblings}
          aria-expanded={open}
          aria-selected={row.path === tree.cursor}
          tabindex={index === at ? 0 : -1}
          onclick={() => activate(row)}
          onmousedown={(event) => event.button === 2 && event.preventDefault()}
          oncontextmenu={(event) => {
            tree.cursor = row.path;
            openEntryMenu(event, tree.project, row);
          }}
          onkeydown={(event) => onkeydown(event, row)}
        >
          <span class="twisty dim">
            {#if open}<ChevronDown />{:else if open === false}<ChevronRight />{/if}
          </span>
          <FileIcon name={row.name} folder={row.kind === "folder"} {open} />
          <span class="name one-line">{readable(row.name)}</span>
          <span class="actions">
            <IconButton
              icon={Ellipsis}
              label={t("actions-for", { name: readable(row.name) })}
              aria-haspopup="menu"
              tabindex={-1}
              small
              onclick={(event) => {
                event.stopPropagation();
                openEntryMenu(event, tree.project, row);
              }}
            />
          </span>
        </div>
      {/if}
    {/snippet}
  </VirtualList>
</div>

<style>
  .tree {
    display: contents;
  }
  .row {
    gap: 7px;
    padding: 0 2px 0 calc(6px + var(--depth) * 14px);
  }
  .note {
    padding: 4px 8px 4px calc(28px + var(--depth) * 14px);
  }
  .twisty {
    display: flex;
    flex: none;
    width: var(--icon);
  }
  .name {
    flex: 1;
  }
  :global(:root:not([data-density="touch"])) .row:not(:hover, :focus-within) .actions {
    opacity: 0;
  }
</style>
