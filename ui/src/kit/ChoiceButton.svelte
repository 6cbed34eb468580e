<!-- A button that shows the current choice, and opens a menu of the options. -->
<script lang="ts">
  import { ChevronDown } from "@lucide/svelte";
  import Button from "./Button.svelte";
  import { t } from "./i18n";
  import type { Icon } from "./icon";
  import { type MenuItem, openMenu } from "./menu.svelte";

  interface Props {
    /** What is being chosen, such as "Model". */
    label: string;
    /** The name of the current choice. */
    name: string;
    icon?: Icon;
    groups: () => MenuItem[][];
  }
  const { label, name, icon, groups }: Props = $props();
</script>

<Button
  look="quiet"
  {icon}
  aria-haspopup="menu"
  aria-label={t("choice", { what: label, name })}
  title={t("choice", { what: label, name })}
  onclick={(event) => openMenu(event, label, ...groups())}
>
  <span class="one-line">{name}</span><ChevronDown />
</Button>
