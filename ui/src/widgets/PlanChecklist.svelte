<!-- The items of an agent's plan, each with its status. -->
<script lang="ts">
  import { Circle, CircleCheck, CircleDot } from "@lucide/svelte";
  import type { PlanItem } from "../ipc";
  import { t } from "../kit/i18n";

  const { items }: { items: PlanItem[] } = $props();

  const ICONS = { pending: Circle, in_progress: CircleDot, completed: CircleCheck };
</script>

<ol role="list" aria-label={t("plan")}>
  {#each items as { content, status }, index (index)}
    {const Glyph = $derived(ICONS[status])}
    <li data-status={status}>
      <Glyph /><span class="verbatim selectable">{content}</span>
      <span class="spoken-only">{t("plan-status", { status })}</span>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    gap: 4px;
    padding: 0;
  }
  li {
    position: relative;
    display: flex;
    gap: 7px;
  }
  li > :global(svg) {
    margin-top: 2px;
    color: var(--dim);
  }
  [data-status="completed"] {
    color: var(--dim);
  }
  [data-status="completed"] > :global(svg) {
    color: var(--success);
  }
  [data-status="in_progress"] {
    font-weight: 550;
  }
  [data-status="in_progress"] > :global(svg) {
    color: var(--accent);
  }
</style>
