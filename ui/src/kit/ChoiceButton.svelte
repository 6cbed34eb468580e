<!-- Shows what is chosen, and opens the menu of what could be. -->
<script lang="ts">
  import { ChevronDown } from "@lucide/svelte";
  import Button from "./Button.svelte";
  import type { Icon } from "./icon";
  import { type MenuItem, openMenu } from "./menu.svelte";
  import { t } from "./words";

  interface Props {
    what: string;
    name: string;
    icon?: Icon;
    groups: () => MenuItem[][];
  }
  const { what, name, icon, groups }: Props = $props();
</script>

<Button
  look="quiet"
  {icon}
  aria-haspopup="menu"
  aria-label={t("choice", { what, name })}
  title={t("choice", { what, name })}
  onclick={(event) => openMenu(event, what, ...groups())}
>
  <span class="one-line">{name}</span><ChevronDown />
</Button>
