<!-- The running turn's plan, which would otherwise scroll away. -->
<script lang="ts">
  import { ChevronDown, ChevronUp, ListChecks } from "@lucide/svelte";
  import type { PlanItem } from "../../ipc";
  import { t } from "../../kit/i18n";
  import PlanChecklist from "../../widgets/PlanChecklist.svelte";

  const { items }: { items: PlanItem[] } = $props();

  let open = $state(false);
  const doneCount = $derived(items.filter((item) => item.status === "completed").length);
  const nextItem = $derived(
    items.find((item) => item.status === "in_progress") ??
      items.find((item) => item.status === "pending"),
  );
</script>

<div class="plan">
  <button aria-expanded={open} onclick={() => (open = !open)}>
    <ListChecks color="var(--accent)" />
    <span class="dim count">{t("plan-progress", { done: doneCount, count: items.length })}</span>
    <span class="one-line next">{open ? "" : nextItem?.content}</span>
    {#if open}<ChevronDown />{:else}<ChevronUp />{/if}
  </button>
  {#if open}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <div class="items" tabindex="0"><PlanChecklist {items} /></div>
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
