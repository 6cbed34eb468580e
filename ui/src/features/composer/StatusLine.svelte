<!--
  The line below the composer: how full the context window is, the cost, and the connection's state.
-->
<script lang="ts">
  import {
    Activity,
    CircleCheck,
    CircleExclamationPoint,
    Ellipsis,
    Hand,
    Moon,
    RefreshCw,
    Unplug,
    Wrench,
  } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import type { ThreadState, ThreadSummary } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { locale, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { agents } from "../../model/agents.svelte";
  import { pages } from "../../model/pages.svelte";
  import { showAgentLog } from "../../widgets/threads/thread-actions";

  const { tab, thread, children }: { tab: ThreadSummary; thread: ThreadState; children: Snippet } =
    $props();

  const ICONS = {
    asleep: Moon,
    connecting: Ellipsis,
    idle: CircleCheck,
    streaming: Activity,
    awaiting: Hand,
    error: CircleExclamationPoint,
    reconnecting: RefreshCw,
    disconnected: Unplug,
  };
  const { usage, connection } = $derived(thread);
  const fill = $derived(usage && usage.size > 0 ? Math.min(1, usage.used / usage.size) : null);
  const connectionText = $derived(t("connection", { attempt: 0, of: 0, ...connection }));
  const percentFormat = $derived(new Intl.NumberFormat(locale(), { style: "percent" }));

  function formatCost([amount, currency]: [number, string]): string {
    const isCurrencyCode = /^[A-Za-z]{3}$/.test(currency);
    return isCurrencyCode
      ? amount.toLocaleString(locale(), { style: "currency", currency })
      : `${amount.toLocaleString(locale())} ${currency}`;
  }
</script>

<div class="line dim" data-connection={connection.type}>
  {@render children()}
  {#if agents.find(thread.agent)?.built_in}
    <IconButton
      icon={Wrench}
      label={t("tools")}
      onclick={() => pages.show({ type: "tools", thread: tab.id })}
    />
  {/if}
  <span class="gap"></span>
  {#if usage && fill !== null}
    {const detail = $derived(t("usage-fill", { used: usage.used, size: usage.size }))}
    <span
      class="figure"
      role="meter"
      aria-label={t("usage")}
      aria-valuenow={Math.round(fill * 100)}
      aria-valuetext={detail}
      title={detail}
    >
      <span class="ring" style:--fill={fill}></span><span class="percent">
        {percentFormat.format(fill)}
      </span>
    </span>
  {/if}
  {#if usage?.cost?.[0]}<span class="figure" title={t("usage-cost")}>
      {formatCost(usage.cost)}
    </span>{/if}
  <Button
    look="quiet"
    icon={ICONS[connection.type]}
    title={t("show-log")}
    aria-label={t("choice", { what: t("connection-label"), name: connectionText })}
    onclick={() => showAgentLog(tab)}
  >
    <span class="state one-line">{connectionText}</span>
  </Button>
</div>

<style>
  .line {
    --icon: 13px;
    display: flex;
    align-items: center;
    gap: 0 2px;
    margin-bottom: calc(2px - min(16px, var(--gutter)));
    padding: 2px 2px 0;
    font-size: calc(var(--size) - 1px);
    container-type: inline-size;
  }
  .gap {
    flex: 1;
  }
  /* A choice that lacks room takes a second line, so that the row needn't wrap. */
  .line > :global(:is(button:first-child, .choice)) {
    height: auto;
    min-height: var(--control);
    text-align: start;
  }
  .line > :global(:is(button:first-child, .choice) > .one-line) {
    line-height: 1.15;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .figure {
    display: flex;
    flex: none;
    align-items: center;
    gap: 5px;
    padding: 0 5px;
    font-variant-numeric: tabular-nums;
  }
  .ring {
    width: 11px;
    height: 11px;
    border: 1px solid var(--dim);
    border-radius: 50%;
    background: conic-gradient(var(--dim) calc(var(--fill) * 1turn), transparent 0);
  }
  :is([data-connection="error"], [data-connection="disconnected"]) > :global(button:last-child) {
    color: var(--danger);
  }
  /*
   * This state's text shows at any width, and without wrapping would squeeze the choices to
   * nothing.
   */
  [data-connection="reconnecting"] {
    flex-wrap: wrap;
  }
  [data-connection="reconnecting"] > :global(button:last-child) {
    color: var(--warning);
  }
  .line > :global(button:last-child) {
    flex: none;
    min-width: var(--control);
  }
  @container (width < 440px) {
    .percent,
    .line :global([data-detail]::after),
    .line > :global(:is(button:first-child, .choice) > .one-line + svg),
    .line:not([data-connection="reconnecting"]) .state {
      display: none;
    }
  }
</style>
