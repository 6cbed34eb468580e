<!-- A text that is edited in place. Enter submits it, as in the composer. -->
<script lang="ts">
  import Button from "./Button.svelte";
  import { handleKey } from "./keys";
  import { t } from "./words";

  interface Props {
    text: string;
    label: string;
    action: string;
    onsubmit: () => unknown;
    oncancel: () => unknown;
  }
  let { text = $bindable(), label, action, onsubmit, oncancel }: Props = $props();

  const blank = $derived(text.trim() === "");
</script>

<div>
  <textarea
    class="field"
    aria-label={label}
    placeholder={label}
    rows={Math.min(10, Math.max(2, text.split("\n").length))}
    bind:value={text}
    onkeydown={(event) => handleKey(event, { Enter: () => blank || onsubmit(), Escape: oncancel })}
    {@attach (field) => field.focus()}></textarea>
  <Button onclick={oncancel}>{t("cancel")}</Button>
  <Button look="primary" disabled={blank} onclick={onsubmit}>{action}</Button>
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
  }
  textarea {
    width: 100%;
  }
</style>
