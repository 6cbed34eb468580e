<!-- A modal dialog, which is open for as long as it is mounted. -->
<script lang="ts">
  import { Dialog } from "bits-ui";
  import type { Snippet } from "svelte";
  import Toasts from "./Toasts.svelte";

  interface Props {
    title: string;
    /** Makes the dialog wide, with a fixed height. */
    wide?: boolean;
    /** Makes the dialog wide, but only as tall as its content. */
    broad?: boolean;
    onclose: () => void;
    children: Snippet;
    actions: Snippet;
  }
  const { title, wide = false, broad = false, onclose, children, actions }: Props = $props();
</script>

<Dialog.Root bind:open={() => true, () => onclose()}>
  <Dialog.Portal>
    <div class="scrim"></div>
    <Dialog.Content preventScroll={false}>
      {#snippet child({ props })}
        <div {...props} class={["dialog", { wide, broad }]}>
          <Dialog.Title class="title verbatim" level={2}>{title}</Dialog.Title>
          {@render children()}
          <Toasts place="dialog" />
          <div class="actions">{@render actions()}</div>
        </div>
      {/snippet}
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .scrim {
    position: fixed;
    inset: 0;
    z-index: 20;
    background: var(--scrim);
  }
  .dialog {
    position: fixed;
    inset: 0 0 var(--covered);
    z-index: 20;
    display: flex;
    flex-direction: column;
    gap: 12px;
    width: min(440px, 100% - 16px);
    height: fit-content;
    max-height: calc(100% - 16px - var(--covered));
    margin: auto;
    padding: 16px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: 14px;
    background: var(--raised);
    box-shadow: var(--shadow);
    outline: none;
  }
  .wide,
  .broad {
    width: min(640px, 100% - 16px);
  }
  .wide {
    height: 620px;
  }
  .dialog > :global(.title) {
    font-size: calc(var(--size) + 2px);
    font-weight: 600;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
  }
</style>
