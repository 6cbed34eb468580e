<!-- A row of a tree that has a context menu, with a button that opens that menu by touch. -->
<script lang="ts">
  import { Ellipsis } from "@lucide/svelte";
  import type { HTMLAttributes } from "svelte/elements";
  import { t } from "./i18n";
  import IconButton from "./IconButton.svelte";

  interface Props extends HTMLAttributes<HTMLDivElement> {
    name: string;
    /** The row's description for screen readers. */
    description?: string;
    depth: number;
    selected: boolean;
    onmenu: (event: Event) => void;
  }
  const { name, description, depth, selected, onmenu, children, ...rest }: Props = $props();
</script>

<!-- A right-click leaves the focus where it is, so that the user can attach a file and type on. -->
<div
  class="row"
  style:--depth={depth}
  role="treeitem"
  aria-label={name}
  aria-level={depth + 1}
  aria-selected={selected}
  tabindex="-1"
  onmousedown={(event) => event.button === 2 && event.preventDefault()}
  oncontextmenu={(event) => {
    event.stopPropagation();
    onmenu(event);
  }}
  {...{ "aria-description": description || undefined, ...rest }}
>
  {@render children?.()}
  <span class="actions">
    <IconButton
      icon={Ellipsis}
      label={t("actions-for", { name })}
      aria-haspopup="menu"
      tabindex={-1}
      small
      onmousedown={(event) => event.preventDefault()}
      ondblclick={(event) => event.stopPropagation()}
      onclick={(event) => {
        event.stopPropagation();
        onmenu(event);
      }}
    />
  </span>
</div>

<style>
  .row {
    gap: 7px;
    padding: 0 2px 0 calc(6px + var(--depth) * 14px);
  }
  .actions {
    flex: none;
    margin-left: -4px;
  }
  :global(:root:not([data-density="touch"])) .row:not(:hover, :focus-visible) .actions {
    opacity: 0;
  }
</style>
