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
    /** A remark that follows the name where there is room, and describes the button. */
    detail?: string;
    icon?: Icon;
    groups: () => MenuItem[][];
  }
  const { label, name, detail, icon, groups }: Props = $props();
</script>

<Button
  look="quiet"
  {icon}
  aria-haspopup="menu"
  aria-label={t("choice", { what: label, name })}
  title={[t("choice", { what: label, name }), detail].filter(Boolean).join(" · ")}
  onclick={(event) => openMenu(event, label, ...groups())}
>
  <span class="one-line" data-detail={detail && ` · ${detail}`}>{name}</span><ChevronDown />
</Button>
