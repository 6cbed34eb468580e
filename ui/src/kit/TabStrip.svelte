<!-- A scrolling row of closable tabs. -->
<script lang="ts" generics="Tab">
  import { X } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { dependOn } from "./depend-on";
  import { drag, dropTarget } from "./drag.svelte";
  import { t } from "./i18n";
  import IconButton from "./IconButton.svelte";
  import { moveBetweenTabs } from "./tablist";

  interface Props {
    label: string;
    tabs: Tab[];
    key: (tab: Tab) => string;
    name: (tab: Tab) => string;
    selected: string | null;
    onselect: (tab: Tab) => void;
    onclose: (tab: Tab) => void;
    ondblclick?: (tab: Tab) => void;
    onmenu?: (event: Event, tab: Tab) => void;
    /** If this is given, a tab can be dragged to another's place. */
    onmove?: (key: string, to: number) => void;
    /** Returns a tab's description for screen readers. */
    describe?: (tab: Tab) => string;
    /** Draws a tab's content. */
    content: Snippet<[Tab]>;
    /** The controls that follow the tabs. */
    children?: Snippet;
  }
  const {
    label,
    tabs,
    key,
    name,
    selected,
    onselect,
    onclose,
    ondblclick,
    onmenu,
    onmove,
    describe,
    content,
    children,
  }: Props = $props();

  /** The strip's width. The selected tab is scrolled into view again whenever it changes. */
  let stripWidth = $state(0);
  const selectedIndex = $derived(tabs.findIndex((tab) => key(tab) === selected));
  const draggedIndex = $derived(tabs.findIndex((tab) => key(tab) === drag.tab));

  /** Keeps a tab in view, also when it grows because it gets a title or a badge. */
  function keepInView(tab: HTMLElement): () => void {
    dependOn(stripWidth, selectedIndex);
    const observer = new ResizeObserver(() =>
      tab.scrollIntoView({ block: "nearest", inline: "nearest" }),
    );
    observer.observe(tab);
    return () => observer.disconnect();
  }
</script>

<div class="bar" bind:clientWidth={stripWidth}>
  <div
    class="strip"
    data-scrolls
    style:--count={tabs.length}
    onwheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}
  >
    {#if tabs.length > 0}
      <div role="tablist" aria-label={label}>
        {#each tabs as tab, index (key(tab))}
          {const isSelected = $derived(key(tab) === selected)}
          <button
            role="tab"
            aria-label={name(tab)}
            aria-selected={isSelected}
            tabindex={isSelected ? 0 : -1}
            title={name(tab)}
            onclick={() => onselect(tab)}
            ondblclick={() => ondblclick?.(tab)}
            onauxclick={(event) => event.button === 1 && onclose(tab)}
            oncontextmenu={(event) => onmenu?.(event, tab)}
            onpointerdown={(event) =>
              onmove && drag.begin(event, () => ({ entries: [], label: name(tab), tab: key(tab) }))}
            onkeydown={moveBetweenTabs}
            class={{ later: index > draggedIndex, dragged: index === draggedIndex }}
            {...{ "aria-description": describe?.(tab) || undefined }}
            {@attach onmove && dropTarget(({ tab }) => tab && onmove(tab, index), true)}
            {@attach isSelected && stripWidth > 0 && keepInView}
          >
            {@render content(tab)}
          </button>
        {/each}
      </div>
    {/if}
    <!-- A tablist may hold only tabs, so each close button lies over its tab in the same grid. -->
    {#each tabs as tab, index (key(tab))}
      <span class="close" style:grid-column={index + 1}>
        <IconButton
          icon={X}
          label={t("close", { name: name(tab) })}
          small
          tabindex={key(tab) === selected ? 0 : -1}
          onclick={() => onclose(tab)}
        />
      </span>
    {/each}
  </div>
  {@render children?.()}
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    height: var(--bar);
    padding-right: 5px;
    background: var(--sidebar);
    box-shadow: inset 0 -1px var(--line);
  }
  .strip {
    display: grid;
    grid-template-columns: repeat(var(--count), max-content);
    height: 100%;
    margin-right: 4px;
    overflow-x: auto;
    scrollbar-width: none;
  }
  [role="tablist"] {
    display: grid;
    grid-area: 1 / 1 / 2 / -1;
    grid-template-columns: subgrid;
  }
  [role="tab"] {
    display: flex;
    align-items: center;
    gap: 7px;
    max-width: 260px;
    padding: 0 calc(var(--control) + 4px) 0 13px;
    border-right: 1px solid var(--line);
    color: var(--dim);
  }
  [aria-selected="true"] {
    background: var(--background);
    box-shadow: inset 0 2px var(--accent);
    color: var(--text);
  }
  .dragged {
    opacity: 0.5;
  }
  [role="tab"]:global([data-drop-target]) {
    outline: none;
  }
  [role="tab"]:not(.dragged):global([data-drop-target]) {
    box-shadow: inset 3px 0 var(--accent);
  }
  [role="tab"].later:not(.dragged):global([data-drop-target]) {
    box-shadow: inset -3px 0 var(--accent);
  }
  .bar:has(.dragged) .close {
    pointer-events: none;
  }
  .close {
    grid-row: 1;
    place-self: center end;
    margin-right: 6px;
  }
</style>
