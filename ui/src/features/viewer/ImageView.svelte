<!-- In an img element, an SVG runs no script and loads nothing. -->
<script lang="ts">
  import { Maximize } from "@lucide/svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { t } from "../../kit/words";
  import Stage from "./Stage.svelte";

  const { image, name, onbroken }: { image: Blob; name: string; onbroken: () => void } = $props();

  let [width, height, actualSize] = $state([0, 0, false]);

  function show(element: HTMLImageElement): () => void {
    const address = (element.src = URL.createObjectURL(image));
    return () => URL.revokeObjectURL(address);
  }
</script>

<Stage {name}>
  <img
    alt={name}
    class={{ fitted: !actualSize }}
    draggable="false"
    bind:naturalWidth={width}
    bind:naturalHeight={height}
    onerror={onbroken}
    {@attach show}
  />
  {#snippet footer()}
    <span>{t("image-size", { width, height })}</span>
    <IconButton
      icon={Maximize}
      label={t("image-actual-size")}
      aria-pressed={actualSize}
      onclick={() => (actualSize = !actualSize)}
    />
  {/snippet}
</Stage>

<style>
  img {
    flex: none;
    margin: auto;
    background: repeating-conic-gradient(#d9d9d9 0 25%, #fff 0 50%) 0 0 / 16px 16px;
  }
  .fitted {
    max-width: 100%;
    max-height: 100%;
  }
</style>
