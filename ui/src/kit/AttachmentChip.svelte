<!-- A file whose contents go with a message. An image shows small, and whole on request. -->
<script lang="ts">
  import { Paperclip } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { type Attachment, call } from "../ipc";
  import Button from "./Button.svelte";
  import { blobOf } from "./bytes";
  import ChipFrame from "./ChipFrame.svelte";
  import Dialog from "./Dialog.svelte";
  import { readable } from "./readable";
  import { t } from "./words";

  const { attachment, children }: { attachment: Attachment; children?: Snippet } = $props();

  const { id, kind, mime, size } = $derived(attachment);
  const label = $derived(readable(attachment.name));
  let image = $state("");
  let enlarged = $state(false);

  $effect(() => {
    if (kind !== "image") return;
    const address = call("attachment.read", { id }).then(
      (base64) => (image = URL.createObjectURL(blobOf({ base64, mime }))),
      // It was removed meanwhile.
      () => "",
    );
    return () => void address.then(URL.revokeObjectURL);
  });
</script>

<ChipFrame
  title={t("attachment-hint", { name: label, kilobytes: Math.ceil(size / 1000) })}
  {children}
>
  {#snippet icon()}
    {#if image}<img class="small" src={image} alt="" />{:else}<Paperclip color="var(--dim)" />{/if}
  {/snippet}
  {#snippet name()}
    {#if image}<button onclick={() => (enlarged = true)}>{label}</button>{:else}{label}{/if}
  {/snippet}
</ChipFrame>

{#if enlarged}
  <Dialog title={label} wide onclose={() => (enlarged = false)}>
    <img class="whole" src={image} alt={label} />
    {#snippet actions()}<Button onclick={() => (enlarged = false)}>{t("dismiss")}</Button>{/snippet}
  </Dialog>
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
