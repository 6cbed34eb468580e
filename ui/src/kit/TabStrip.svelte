<script lang="ts" generics="Tab">
  import { X } from "@lucide/svelte";
  import type { Snippet } from "svelte";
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
    /** What is drawn on a tab. */
    face: Snippet<[Tab]>;
    /** What follows the tabs. */
    children?: Snippet;
  }
  const { label, tabs, key, name, selected, onselect, onclose, ondblclick, face, children }: Props =
    $props();

  /** The tab in front is brought into view again whenever this changes. */
  let room = $state(0);
</script>

<div class="bar" bind:clientWidth={room}>
  <div
    class="strip"
    style:--count={tabs.length}
    onwheel={(event) => (event.currentTarget.scrollLeft += event.deltaY)}
  >
    {#if tabs.length > 0}
      <div role="tablist" aria-label={label}>
        {#each tabs as tab (key(tab))}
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
            onkeydown={moveBetweenTabs}
            {@attach (element) =>
              void (
                front &&
                room > 0 &&
                element.scrollIntoView({ block: "nearest", inline: "nearest" })
              )}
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
    gap: 4px;
    height: var(--bar);
    padding-right: 5px;
    background: var(--sidebar);
    box-shadow: inset 0 -1px var(--line);
  }
  .strip {
    display: grid;
    grid-template-columns: repeat(var(--count), max-content);
    height: 100%;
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
  .close {
    grid-row: 1;
    place-self: center end;
    margin-right: 6px;
  }
</style>
