<script lang="ts" generics="Tab">
  import { X } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { drag, dropTarget } from "./drag.svelte";
  import IconButton from "./IconButton.svelte";
  import { moveBetweenTabs } from "./tablist";
  import { t } from "./words";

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
    /** With this, a tab can be dragged to another's place. */
    onmove?: (key: string, to: number) => void;
    /** For screen readers, after the name. */
    describe?: (tab: Tab) => string;
    /** What is drawn on a tab. */
    face: Snippet<[Tab]>;
    /** What follows the tabs. */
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
    face,
    children,
  }: Props = $props();

  /** The tab in front is brought into view again whenever this changes. */
  let room = $state(0);
  const place = $derived(tabs.findIndex((tab) => key(tab) === selected));
  const dragged = $derived(tabs.findIndex((tab) => key(tab) === drag.tab));

  /** A tab grows when it gets a title or a badge. */
  function keepInView(tab: HTMLElement): () => void {
    void [room, place];
    const sizes = new ResizeObserver(() =>
      tab.scrollIntoView({ block: "nearest", inline: "nearest" }),
    );
    sizes.observe(tab);
    return () => sizes.disconnect();
  }
</script>

<div class="bar" bind:clientWidth={room}>
  <div
    class="strip"
    data-scrolls
    style:--count={tabs.length}
    onwheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}
  >
    {#if tabs.length > 0}
      <div role="tablist" aria-label={label}>
        {#each tabs as tab, index (key(tab))}
          {const front = $derived(key(tab) === selected)}
          <button
            role="tab"
            aria-label={name(tab)}
            aria-selected={front}
            tabindex={front ? 0 : -1}
            title={name(tab)}
            onclick={() => onselect(tab)}
            ondblclick={() => ondblclick?.(tab)}
            onauxclick={(event) => event.button === 1 && onclose(tab)}
            oncontextmenu={(event) => onmenu?.(event, tab)}
            onpointerdown={(event) =>
              onmove && drag.watch(event, () => ({ entries: [], label: name(tab), tab: key(tab) }))}
            onkeydown={moveBetweenTabs}
            class={{ later: index > dragged, dragged: index === dragged }}
            {...{ "aria-description": describe?.(tab) || undefined }}
            {@attach onmove && dropTarget(({ tab }) => tab && onmove(tab, index), true)}
            {@attach front && room > 0 && keepInView}
          >
            {@render face(tab)}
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
