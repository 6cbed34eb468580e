<!--
  A file whose contents go with a message. An image shows as a thumbnail, and in full on a click.
-->
<script lang="ts">
  import { Paperclip } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { type Attachment, call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { blobOf } from "../../kit/bytes";
  import ChipFrame from "../../kit/ChipFrame.svelte";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";

  const { attachment, children }: { attachment: Attachment; children?: Snippet } = $props();

  const { id, kind, mime, size } = $derived(attachment);
  const label = $derived(displayName(attachment.name));
  let imageUrl = $state("");
  let enlarged = $state(false);

  $effect(() => {
    if (kind !== "image") return;
    const objectUrl = loadImage();
    return () => void objectUrl.then(URL.revokeObjectURL);
  });

  async function loadImage(): Promise<string> {
    try {
      const base64 = await call("attachment.read", { id });
      imageUrl = URL.createObjectURL(blobOf({ base64, mime }));
      return imageUrl;
    } catch {
      // The attachment was removed meanwhile.
      return "";
    }
  }
</script>

<ChipFrame
  title={t("attachment-hint", { name: label, kilobytes: Math.ceil(size / 1000) })}
  {children}
>
  {#snippet icon()}
    {#if imageUrl}<img class="small" src={imageUrl} alt="" />{:else}<Paperclip
        color="var(--dim)"
      />{/if}
  {/snippet}
  {#snippet name()}
    {#if imageUrl}<button onclick={() => (enlarged = true)}>{label}</button>{:else}{label}{/if}
  {/snippet}
</ChipFrame>

{#if enlarged}
  {#await import("../../kit/Dialog.svelte") then { default: Dialog }}
    <Dialog title={label} wide onclose={() => (enlarged = false)}>
      <img class="whole" src={imageUrl} alt={label} />
      {#snippet actions()}<Button onclick={() => (enlarged = false)}>
          {t("dismiss")}
        </Button>{/snippet}
    </Dialog>
  {/await}
{/if}

<style>
  .small {
    flex: none;
    width: 18px;
    height: 18px;
    border-radius: 3px;
    object-fit: cover;
  }
  .whole {
    flex: 1;
    min-height: 0;
    object-fit: scale-down;
  }
  button {
    min-height: 24px;
    cursor: pointer;
  }
</style>
