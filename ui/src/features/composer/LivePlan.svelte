<!-- The running turn's plan, which would otherwise scroll away. -->
<script lang="ts">
  import { ChevronDown, ChevronUp, ListChecks } from "@lucide/svelte";
  import type { PlanItem } from "../../ipc";
  import Checklist from "../../kit/Checklist.svelte";
  import { t } from "../../kit/words";

  const { items }: { items: PlanItem[] } = $props();

  let open = $state(false);
  const done = $derived(items.filter((it) => it.status === "completed").length);
  const next = $derived(
    items.find((it) => it.status === "in_progress") ?? items.find((it) => it.status === "pending"),
  );
</script>

<div class="plan">
  <button aria-expanded={open} onclick={() => (open = !open)}>
    <ListChecks color="var(--accent)" />
    <span class="dim count">{t("plan-progress", { done, count: items.length })}</span>
    <span class="one-line next">{open ? "" : next?.content}</span>
    {#if open}<ChevronDown />{:else}<ChevronUp />{/if}
  </button>
  {#if open}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <div class="items" tabindex="0"><Checklist {items} /></div>
  {/if}
</div>

<style>
  .plan {
    margin: 0 10px;
    padding: 0 12px;
  }
  button {
    display: flex;
    align-items: center;
    gap: 7px;
    width: 100%;
    height: var(--control);
  }
  .count {
    flex: none;
  }
  .next {
    flex: 1;
  }
  .items {
    max-height: 26vh;
    padding-bottom: 8px;
    overflow-y: auto;
  }
</style>
