<!-- Finds any action by its name, and shows its shortcut. -->
<script lang="ts">
  import { Check } from "@lucide/svelte";
  import { tick } from "svelte";
  import Button from "../kit/Button.svelte";
  import Dialog from "../kit/Dialog.svelte";
  import { handleKey, written } from "../kit/keys";
  import { t } from "../kit/words";
  import { palette } from "../model/palette.svelte";
  import { matching, type PaletteItem, paletteItems } from "./palette-items";

  const PAGE = 8;
  const id = $props.id();
  const all = $derived(paletteItems());
  let query = $state("");
  let wanted = $state(0);
  const items = $derived(matching(all, query));
  const index = $derived(Math.min(wanted, items.length - 1));

  const close = (): void => void (palette.open = false);
  const go = (to: number) => (): void => void (wanted = Math.max(0, to));

  /** It runs once the focus is back where it was, so that it can move it on. */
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
    aria-activedescendant={items.length > 0 ? `${id}-${index}` : undefined}
    placeholder={t("palette-search")}
    spellcheck="false"
    autocapitalize="off"
    bind:value={() => query, (typed) => ([query, wanted] = [typed, 0])}
    onkeydown={(event) =>
      handleKey(event, {
        ArrowDown: go((index + 1) % items.length || 0),
        ArrowUp: go((index + items.length - 1) % items.length || 0),
        PageDown: go(index + PAGE),
        PageUp: go(index - PAGE),
        Enter: () => choose(items[index]),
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
    {#each items as item, at (at)}
      <button
        id="{id}-{at}"
        class="row"
        role="option"
        tabindex="-1"
        aria-selected={at === index}
        {...{ "aria-description": item.keys && written(item.keys) }}
        onclick={() => choose(item)}
        {@attach (row) => void (at === index && row.scrollIntoView({ block: "nearest" }))}
      >
        {#if item.icon}<item.icon color="var(--dim)" />{/if}
        <span>{item.label}</span>
        {#if item.checked}<Check color="var(--accent)" />{/if}
        {#if item.keys}<kbd aria-hidden="true">{written(item.keys)}</kbd>{/if}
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
