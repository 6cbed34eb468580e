<!-- A text that is edited in place. Enter submits it, as in the composer. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Button from "./Button.svelte";
  import { handleKey } from "./keys";
  import { t } from "./words";

  interface Props {
    text: string;
    label: string;
    action: string;
    /** False for a form that was left open earlier, and merely comes into view again. */
    takesFocus?: boolean;
    onsubmit: () => unknown;
    oncancel: () => unknown;
  }
  let {
    text = $bindable(),
    label,
    action,
    takesFocus = true,
    onsubmit,
    oncancel,
  }: Props = $props();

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
    {@attach (field) => void (untrack(() => takesFocus) && field.focus())}></textarea>
  <Button onclick={oncancel}>{t("cancel")}</Button>
  <Button look="primary" disabled={blank} onclick={(event) => event.detail <= 1 && onsubmit()}>
    {action}
  </Button>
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
