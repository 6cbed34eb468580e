<!-- A place in the layout where toasts are drawn. It takes no room while there are none. -->
<script lang="ts">
  import { Check, CircleExclamationPoint, X } from "@lucide/svelte";
  import Busy from "./Busy.svelte";
  import Button from "./Button.svelte";
  import IconButton from "./IconButton.svelte";
  import { type Outlet, type Toast, toasts } from "./toasts.svelte";
  import { describe, t } from "./words";

  interface Props {
    /** With it, it can draw the toasts that belong to no chat. */
    place?: Outlet["place"];
    /** It draws this chat's. */
    chat?: string;
  }
  const { place, chat }: Props = $props();

  const READING_SECONDS = 20;
  const outlet = $derived(place && { place });
  const here = $derived(
    toasts.shown.filter((toast) =>
      toast.chat ? toast.chat === chat : outlet && toasts.outletOf(toast) === outlet,
    ),
  );

  $effect(() => outlet && toasts.open(outlet));

  /** Only the time counts in which the user could read it, and isn't pointing at it. */
  const expire = (toast: Toast) => (element: HTMLElement) => {
    let seconds = 0;
    const timer = setInterval(() => {
      const isSeen = document.hasFocus() && element.offsetParent !== null;
      if (isSeen && !element.matches(":hover, :focus-within")) seconds++;
      if (seconds >= READING_SECONDS) toasts.dismiss(toast);
    }, 1000);
    return () => clearInterval(timer);
  };
</script>

<div class={["toasts", place, { empty: here.length === 0 }]} aria-live="polite">
  {#each here as toast (toast)}
    <div
      class={["toast", { failed: toast.problem }]}
      {@attach toast.problem && !toast.lasting && expire(toast)}
    >
      {#if toast.problem}<CircleExclamationPoint />{:else if toast.working}<Busy />{:else}<Check
        />{/if}
      <p class="verbatim selectable">{toast.failure ? describe(toast.failure) : toast.text}</p>
      {#if toast.problem}
        <IconButton icon={X} label={t("dismiss")} small onclick={() => toasts.dismiss(toast)} />
      {:else if toast.cancel}
        <Button onclick={toast.cancel}>{t("cancel")}</Button>
      {:else if toast.action}
        <Button onclick={() => (toast.action?.run(), toasts.dismiss(toast))}>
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
  /* It stays in the page, because a live region must be there before its text. */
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
