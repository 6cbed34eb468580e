<script lang="ts">
  import { Check, CircleExclamationPoint, X } from "@lucide/svelte";
  import Busy from "./Busy.svelte";
  import Button from "./Button.svelte";
  import IconButton from "./IconButton.svelte";
  import { toasts } from "./toasts.svelte";
  import { t } from "./words";
</script>

<div class="toasts" aria-live="polite">
  {#each toasts.shown as toast (toast)}
    <div class={["toast", { failed: toast.problem, working: toast.cancel ?? toast.action }]}>
      {#if toast.problem}<CircleExclamationPoint />{:else if toast.working}<Busy />{:else}<Check
        />{/if}
      <p class="verbatim selectable">{toast.text}</p>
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
  {#key toasts.spoken}<p class="spoken-only">{toasts.spoken.text}</p>{/key}
</div>

<style>
  .toasts {
    position: fixed;
    inset: calc(var(--bar) + 10px) 12px auto;
    z-index: 40;
    display: grid;
    justify-items: center;
    gap: 8px;
    pointer-events: none;
  }
  /* Low in the sidebar and above its bars, where they cover nothing that is being read. */
  @media (min-width: 720px) {
    .toasts {
      inset: auto 12px 96px;
      justify-items: start;
    }
  }
  .toast {
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: min(100%, 420px);
    padding: 7px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  .toast > :global(svg) {
    color: var(--success);
  }
  .failed,
  .working {
    padding-right: 6px;
    pointer-events: auto;
  }
  .failed > :global(svg) {
    color: var(--danger);
  }
  .toast p {
    max-height: 30vh;
    overflow: auto;
  }
</style>
