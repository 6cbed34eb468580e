<!-- An icon for the rows of a list. Copying one is far quicker than making its components again. -->
<script lang="ts" module>
  import { mount } from "svelte";
  import type { Icon } from "./icon";

  const drawn = new WeakMap<Icon, HTMLElement>();

  function copyOf(icon: Icon): Node[] {
    const target = drawn.get(icon) ?? document.createElement("span");
    if (!drawn.has(icon)) mount(icon, { target });
    drawn.set(icon, target);
    return [...target.children].map((it) => it.cloneNode(true));
  }
</script>

<script lang="ts">
  const { icon, color }: { icon: Icon; color?: string } = $props();
</script>

<span style:color {@attach (span) => span.replaceChildren(...copyOf(icon))}></span>

<style>
  span {
    display: contents;
  }
</style>
