<!-- A place in the layout where toasts are drawn. It takes no room while there are none. -->
<script lang="ts">
  import { Check, CircleExclamationPoint, X } from "@lucide/svelte";
  import Button from "./Button.svelte";
  import { errorMessage, t } from "./i18n";
  import IconButton from "./IconButton.svelte";
  import Spinner from "./Spinner.svelte";
  import { type Outlet, type Toast, toasts } from "./toasts.svelte";

  interface Props {
    /** If this is given, the outlet can draw the toasts that belong to no chat. */
    place?: Outlet["place"];
    /** The id of the chat whose toasts the outlet draws. */
    chat?: string;
  }
  const { place, chat }: Props = $props();

  const READING_SECONDS = 20;
  const outlet = $derived(place && { place });
  const shownHere = $derived(
    toasts.shown.filter((toast) =>
      toast.chat ? toast.chat === chat : outlet && toasts.outletOf(toast) === outlet,
    ),
  );

  $effect(() => outlet && toasts.registerOutlet(outlet));

  /**
   * Dismisses a toast after a time. Seconds count only while it is visible and the user isn't on
   * it.
   */
  const expire = (toast: Toast) => (element: HTMLElement) => {
    let seconds = 0;
    const timer = setInterval(() => {
      const isSeen = document.hasFocus() && element.offsetParent !== null;
      if (isSeen && !element.matches(":hover, :focus-within")) seconds++;
      if (seconds >= READING_SECONDS) toasts.dismiss(toast);
    }, 1000);
    return () => clearInterval(timer);
  };

  function runAction(toast: Toast): void {
    toast.action?.run();
    toasts.dismiss(toast);
  }
</script>

<div class={["toasts", place, { empty: shownHere.length === 0 }]} aria-live="polite">
  {#each shownHere as toast (toast)}
    <div
      class={["toast", { failed: toast.isError }]}
      {@attach toast.isError && !toast.persistent && expire(toast)}
    >
      {#if toast.isError}<CircleExclamationPoint />{:else if toast.inProgress}<Spinner
        />{:else}<Check />{/if}
      <p class="verbatim selectable">{toast.error ? errorMessage(toast.error) : toast.text}</p>
      {#if toast.isError}
        <IconButton icon={X} label={t("dismiss")} small onclick={() => toasts.dismiss(toast)} />
      {:else if toast.cancel}
        <Button onclick={toast.cancel}>{t("cancel")}</Button>
      {:else if toast.action}
        <Button onclick={() => runAction(toast)}>
          {toast.action.label}
        </Button>
      {/if}
    </div>
  {/each}
</div>

<style>
  .toasts {
    display: grid;
    flex: none;
    gap: 6px;
    max-height: 30vh;
    padding: 6px 0;
    overflow-y: auto;
  }
  .window,
  .pane {
    padding-inline: 8px;
  }
  .dialog {
    padding: 0;
  }
  /* An empty outlet stays in the page, because a live region must be there before its text. */
  .empty {
    position: absolute;
    padding: 0;
  }
  .toast {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 34px;
    padding: 4px 6px 4px 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--raised);
  }
  .toast > :global(svg) {
    color: var(--success);
  }
  .failed {
    border-color: color-mix(in srgb, var(--danger) 50%, var(--line));
  }
  .failed > :global(svg) {
    color: var(--danger);
  }
  p {
    flex: 1;
  }
</style>
