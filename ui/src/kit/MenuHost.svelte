<!-- Draws the menu that `openMenu` has opened: at its anchor, or as a bottom sheet when narrow. -->
<script lang="ts">
  import { Check } from "@lucide/svelte";
  import { DropdownMenu } from "bits-ui";
  import { tick } from "svelte";
  import { narrow } from "./media";
  import { type MenuItem, menus, type OpenMenu } from "./menu.svelte";

  /**
   * Runs the item after the focus has returned from the menu, so that the item can move it
   * elsewhere.
   */
  async function choose(item: MenuItem): Promise<void> {
    menus.current = null;
    await tick();
    await item.run();
  }

  /** Closes `menu`, unless another menu has already replaced it. */
  function close(menu: OpenMenu): void {
    if (menus.current === menu) menus.current = null;
  }
</script>

{#snippet items(groups: MenuItem[][])}
  {#each groups as group, index (index)}
    {#if index > 0}<DropdownMenu.Separator class="separator" />{/if}
    {#each group as item (item)}
      <DropdownMenu.Item
        disabled={item.disabled}
        textValue={item.label}
        onSelect={() => choose(item)}
      >
        {#snippet child({ props })}
          <div
            {...props}
            {...item.checked !== undefined && {
              role: "menuitemradio",
              "aria-checked": item.checked,
            }}
            class={["item", { danger: item.danger }]}
          >
            {#if item.icon}<item.icon />{/if}
            <span class="words">
              <span class="one-line">{item.label}</span>
              {#if item.hint}<small class="dim">{item.hint}</small>{/if}
            </span>
            {#if item.checked}<Check color="var(--accent)" />{/if}
          </div>
        {/snippet}
      </DropdownMenu.Item>
    {/each}
  {/each}
{/snippet}

{#each menus.current ? [menus.current] : [] as menu (menu)}
  <DropdownMenu.Root bind:open={() => true, () => close(menu)}>
    <DropdownMenu.Portal>
      {#if narrow.current}
        <div class="scrim"></div>
        <DropdownMenu.ContentStatic
          class="menu sheet"
          aria-label={menu.title}
          preventScroll={false}
          loop
        >
          <p class="title dim one-line" aria-hidden="true">{menu.title}</p>
          {@render items(menu.groups)}
        </DropdownMenu.ContentStatic>
      {:else}
        <DropdownMenu.Content
          class="menu"
          aria-label={menu.title}
          customAnchor={menu.anchor}
          align="start"
          sideOffset={3}
          collisionPadding={8}
          preventScroll={false}
          loop
        >
          {@render items(menu.groups)}
        </DropdownMenu.Content>
      {/if}
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
{/each}

<style>
  :global(.menu) {
    z-index: 30;
    min-width: 204px;
    max-width: 360px;
    max-height: var(--bits-floating-available-height);
    padding: 5px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
    outline: none;
  }
  :global(.menu.sheet) {
    --row: 48px;
    position: fixed;
    inset: auto 0 0;
    max-width: none;
    max-height: 88%;
    padding: 8px 8px 12px;
    border-radius: 16px 16px 0 0;
  }
  :global(.menu .separator) {
    height: 1px;
    margin: 4px 0;
    background: var(--line);
  }
  .scrim {
    position: fixed;
    inset: 0;
    z-index: 30;
    background: var(--scrim);
  }
  .title {
    padding: 10px 12px;
  }
  .item {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: var(--row);
    padding: 4px 8px;
    border-radius: var(--radius);
    outline: none;
  }
  :global(.sheet) .item {
    gap: 14px;
    padding-inline: 12px;
  }
  .item > :global(svg) {
    color: var(--dim);
  }
  .item[data-highlighted] {
    background: var(--selected);
  }
  .item[data-highlighted] > :global(svg) {
    color: var(--accent);
  }
  .item[data-disabled] {
    color: var(--dim);
  }
  .danger,
  .item.danger > :global(svg) {
    color: var(--danger);
  }
  .words {
    display: grid;
    flex: 1;
  }
  small {
    font-size: calc(var(--size) - 1px);
    overflow-wrap: anywhere;
  }
</style>
