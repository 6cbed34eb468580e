<!--
  Draws every icon. The build substitutes this for Lucide's own component, which creates several
  effects for each shape. Here an icon's shapes are created once and then cloned.
-->
<script lang="ts" module>
  interface IconData {
    node: [tag: string, attributes: Record<string, string>][];
  }

  const shapeCache = new WeakMap<IconData, Element[]>();

  function shapesOf(icon: IconData): Node[] {
    const shapes =
      shapeCache.get(icon) ??
      icon.node.map(([tag, attributes]) => {
        const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
        for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
        return shape;
      });
    shapeCache.set(icon, shapes);
    return shapes.map((shape) => shape.cloneNode());
  }
</script>

<script lang="ts">
  const { icon, color = "currentColor" }: { icon: IconData; color?: string } = $props();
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
