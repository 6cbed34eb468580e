<!--
  The folder picker's list and filter. The focus stays in the filter, whose keys move through the
  list.
-->
<script lang="ts">
  import { Folder, Info, Search } from "@lucide/svelte";
  import { singleClick } from "../../kit/clicks";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";
  import type { PickerState } from "./picker.svelte";

  const {
    picker,
    onchoose,
  }: { picker: PickerState; onchoose: (path: string | Promise<string | null>) => void } = $props();

  const id = $props.id();
  const activeFolder = $derived(picker.folders[picker.activeIndex]);

  function move(by: number): void {
    picker.activeIndex = Math.max(0, Math.min(picker.folders.length - 1, picker.activeIndex + by));
    document.getElementById(`${id}-${picker.activeIndex}`)?.scrollIntoView({ block: "nearest" });
  }

  async function enterFolder(): Promise<void> {
    const path = await picker.listChoice();
    if (path !== null) await picker.go(path);
  }

  function onkeydown(event: KeyboardEvent): void {
    const listedPath = picker.listing?.path;
    if (listedPath === undefined) return;
    handleKey(event, {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(10),
      PageUp: () => move(-10),
      Enter: () => (activeFolder || picker.filter ? enterFolder() : onchoose(listedPath)),
      "Mod+Enter": () => onchoose(picker.listChoice()),
      "Alt+ArrowUp": () => picker.goUp(),
      Backspace: picker.filter ? undefined : () => picker.goUp(),
    });
  }
</script>

<div class="tools">
  <Search color="var(--dim)" />
  <input
    role="combobox"
    aria-label={t("picker-filter")}
    aria-controls={id}
    aria-expanded="true"
    aria-activedescendant={activeFolder && `${id}-${picker.activeIndex}`}
    placeholder={t("picker-filter")}
    spellcheck="false"
    bind:value={() => picker.filter, (filter) => picker.setFilter(filter)}
    {onkeydown}
  />
  <label class="dim">
    <input type="checkbox" role="switch" bind:checked={picker.showHidden} />{t("picker-hidden")}
  </label>
</div>
<div
  class="list"
  role="listbox"
  {id}
  aria-label={t("picker-folders")}
  tabindex="-1"
  hidden={picker.folders.length === 0}
>
  {#each picker.folders as folder, index (folder.path)}
    <button
      class={["row", { dim: folder.hidden }]}
      role="option"
      id="{id}-{index}"
      tabindex="-1"
      aria-selected={index === picker.activeIndex}
      onclick={singleClick(() => picker.go(folder.path))}
    >
      <Folder color="var(--accent)" /><span class="one-line">{displayName(folder.name)}</span>
    </button>
  {/each}
</div>
{#if picker.folders.length === 0}
  <p class="none dim">
    {!picker.listing ? t("loading") : picker.filter ? t("picker-no-match") : t("picker-empty")}
  </p>
{/if}
{#if picker.listing?.truncated}<p class="cut dim" role="status">
    <Info />{t("picker-truncated")}
  </p>{/if}

<style>
  .tools,
  label,
  .cut {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
  }
  .tools {
    height: calc(var(--control) + 4px);
    padding: 0 12px;
    border-bottom: 1px solid var(--line);
  }
  .tools:has([role="combobox"]:focus) {
    border-color: var(--accent);
  }
  [role="combobox"] {
    flex: 1;
    height: 100%;
    outline: none;
  }
  label {
    height: 100%;
  }
  .list {
    flex: 1;
    padding: 4px;
    overflow-y: auto;
  }
  .none {
    margin: auto;
  }
  .cut {
    padding: 7px 12px;
    border-top: 1px solid var(--line);
  }
</style>
