<!-- A form for editing a text in place. Enter submits it, as in the composer. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Button from "./Button.svelte";
  import { singleClick } from "./clicks";
  import { t } from "./i18n";
  import { handleKey } from "./keys";

  interface Props {
    text: string;
    label: string;
    action: string;
    /**
     * Whether the field takes the focus. A form that was left open and is only mounted again
     * doesn't.
     */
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

  function submit(): void {
    if (!blank) onsubmit();
  }

  function focusOnMount(field: HTMLElement): void {
    if (untrack(() => takesFocus)) field.focus();
  }
</script>

<div>
  <textarea
    class="field"
    aria-label={label}
    placeholder={label}
    rows={Math.min(10, Math.max(2, text.split("\n").length))}
    bind:value={text}
    onkeydown={(event) => handleKey(event, { Enter: submit, Escape: oncancel })}
    {@attach focusOnMount}></textarea>
  <Button onclick={oncancel}>{t("cancel")}</Button>
  <Button look="primary" disabled={blank} onclick={singleClick(submit)}>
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
