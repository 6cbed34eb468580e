<!-- The command palette, which finds any action by its name and shows its shortcut. -->
<script lang="ts">
  import { Check } from "@lucide/svelte";
  import { tick } from "svelte";
  import Button from "../kit/Button.svelte";
  import Dialog from "../kit/Dialog.svelte";
  import { t } from "../kit/i18n";
  import { formatChord, handleKey } from "../kit/keys";
  import { scrollIntoView } from "../kit/scroll";
  import { palette } from "../widgets/palette.svelte";
  import { filterItems, type PaletteItem, paletteItems } from "./palette-items";

  const PAGE_SIZE = 8;
  const id = $props.id();
  const allItems = $derived(paletteItems());
  let query = $state("");
  let cursor = $state(0);
  const items = $derived(filterItems(allItems, query));
  const activeIndex = $derived(Math.min(cursor, items.length - 1));

  function close(): void {
    palette.open = false;
  }

  function search(text: string): void {
    query = text;
    cursor = 0;
  }

  const moveTo = (to: number) => (): void => {
    cursor = Math.max(0, to);
  };

  /**
   * Runs the item after the focus has returned from the dialog, so that the item can move it
   * elsewhere.
   */
  async function choose(item: PaletteItem | undefined): Promise<void> {
    if (!item) return;
    close();
    await tick();
    await item.run();
  }
</script>

<Dialog title={t("palette")} wide onclose={close}>
  <input
    class="field"
    role="combobox"
    aria-label={t("palette-search")}
    aria-expanded={items.length > 0}
    aria-controls={id}
    aria-activedescendant={items.length > 0 ? `${id}-${activeIndex}` : undefined}
    placeholder={t("palette-search")}
    spellcheck="false"
    autocapitalize="off"
    bind:value={() => query, search}
    onkeydown={(event) =>
      handleKey(event, {
        ArrowDown: moveTo((activeIndex + 1) % items.length || 0),
        ArrowUp: moveTo((activeIndex + items.length - 1) % items.length || 0),
        PageDown: moveTo(activeIndex + PAGE_SIZE),
        PageUp: moveTo(activeIndex - PAGE_SIZE),
        Enter: () => choose(items[activeIndex]),
      })}
  />
  <!-- The focus stays in the field, whose keys drive the list. -->
  <div
    {id}
    role="listbox"
    tabindex="-1"
    aria-label={t("palette")}
    hidden={items.length === 0}
    onmousedown={(event) => event.preventDefault()}
  >
    {#each items as item, index (index)}
      <button
        id="{id}-{index}"
        class="row"
        role="option"
        tabindex="-1"
        aria-selected={index === activeIndex}
        {...{ "aria-description": item.keys && formatChord(item.keys) }}
        onclick={() => choose(item)}
        {@attach index === activeIndex && scrollIntoView}
      >
        {#if item.icon}<item.icon color="var(--dim)" />{/if}
        <span>{item.label}</span>
        {#if item.checked}<Check color="var(--accent)" />{/if}
        {#if item.keys}<kbd aria-hidden="true">{formatChord(item.keys)}</kbd>{/if}
      </button>
    {/each}
  </div>
  {#if items.length === 0}<p class="dim" role="status">{t("palette-nothing")}</p>{/if}
  {#snippet actions()}<Button onclick={close}>{t("cancel")}</Button>{/snippet}
</Dialog>

<style>
  input {
    flex: none;
  }
  div,
  p {
    flex: 1;
  }
  div {
    margin: -4px -8px;
    overflow-y: auto;
  }
  .row {
    height: auto;
    min-height: var(--row);
    padding-block: 3px;
  }
  span {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
