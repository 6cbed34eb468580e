<!--
  Draws every icon. The build puts it in the place of Lucide's own component, which makes several
  effects for each shape; here an icon's shapes are made once, and copied.
-->
<script lang="ts" module>
  interface Drawing {
    node: [tag: string, attributes: Record<string, string>][];
  }

  const made = new WeakMap<Drawing, Element[]>();

  function shapesOf(icon: Drawing): Node[] {
    const shapes =
      made.get(icon) ??
      icon.node.map(([tag, attributes]) => {
        const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
        for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
        return shape;
      });
    made.set(icon, shapes);
    return shapes.map((it) => it.cloneNode());
  }
</script>

<script lang="ts">
  const { icon, color = "currentColor" }: { icon: Drawing; color?: string } = $props();
</script>

<svg
  class="lucide"
  viewBox="0 0 24 24"
  fill="none"
  stroke={color}
  stroke-linecap="round"
  stroke-linejoin="round"
  aria-hidden="true"
  {@attach (svg: SVGElement) => svg.replaceChildren(...shapesOf(icon))}
></svg>
