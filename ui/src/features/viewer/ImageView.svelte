<!-- Shows an image. In an `img` element, an SVG runs no script and loads nothing. -->
<script lang="ts">
  import { Maximize } from "@lucide/svelte";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import MediaFrame from "./MediaFrame.svelte";

  const { image, name, onbroken }: { image: Blob; name: string; onbroken: () => void } = $props();

  let width = $state(0);
  let height = $state(0);
  let actualSize = $state(false);

  function show(element: HTMLImageElement): () => void {
    const url = URL.createObjectURL(image);
    element.src = url;
    return () => URL.revokeObjectURL(url);
  }
</script>

<MediaFrame {name}>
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
</MediaFrame>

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
