<!-- The folder picker's breadcrumbs, with buttons for the home folder and the drives. -->
<script lang="ts">
  import { ChevronRight, HardDrive, House } from "@lucide/svelte";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { openMenu } from "../../kit/menu.svelte";
  import type { PickerState } from "./picker.svelte";

  const { picker }: { picker: PickerState } = $props();

  const crumbs = $derived(picker.listing?.crumbs ?? []);
  const drives = $derived(
    (picker.listing?.drives ?? []).map((path) => ({
      label: path,
      icon: HardDrive,
      run: () => picker.go(path),
    })),
  );

  function showLastCrumb(list: HTMLElement): void {
    if (crumbs.length > 0) list.scrollLeft = list.scrollWidth;
  }
</script>

<nav aria-label={t("picker-crumbs")}>
  <IconButton icon={House} label={t("picker-home")} onclick={() => picker.go(null)} />
  {#if drives.length > 0}
    <IconButton
      icon={HardDrive}
      label={t("picker-drives")}
      aria-haspopup="menu"
      onclick={(event) => openMenu(event, t("picker-drives"), drives)}
    />
  {/if}
  <ol {@attach showLastCrumb}>
    {#each crumbs as crumb, index (crumb.path)}
      <li>
        {#if index > 0}<ChevronRight color="var(--dim)" />{/if}
        <Button
          look="quiet"
          aria-current={index === crumbs.length - 1 ? "location" : undefined}
          onclick={() => picker.go(crumb.path)}
        >
          {displayName(crumb.name)}
        </Button>
      </li>
    {/each}
  </ol>
</nav>

<style>
  nav {
    display: flex;
    padding: 3px;
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  ol {
    display: flex;
    padding: 0;
    overflow-x: auto;
    scrollbar-width: none;
  }
  li {
    display: flex;
    flex: none;
    align-items: center;
  }
  li :global(button) {
    min-width: var(--control);
  }
  li :global(button[aria-current]) {
    color: var(--text);
    font-weight: 550;
  }
</style>
