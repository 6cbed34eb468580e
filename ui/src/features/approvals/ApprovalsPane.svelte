<!-- What waits in all chats and projects, what is always allowed, and what was decided. -->
<script lang="ts">
  import { ShieldCheck } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import type { StoredCard } from "../../ipc";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { iconOf } from "../../kit/providers";
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";
  import { approvals } from "../../model/approvals.svelte";
  import { titleOf } from "../../model/workspace.svelte";
  import Grants from "./Grants.svelte";
  import History from "./History.svelte";

  const { card }: { card: Snippet<[StoredCard]> } = $props();
</script>

<div class="pane">
  {#if approvals.waiting.length > 0}<h3>{t("approvals-waiting")}</h3>{/if}
  {#each approvals.waiting as waiting (waiting.id)}
    {const Glyph = $derived(iconOf(waiting.thread))}
    <div class="waiting">
      <button class="row" onclick={() => approvals.goTo(waiting)}>
        <Glyph /><span class="one-line">{titleOf(waiting.thread)}</span>
        <small class="one-line dim">{readable(waiting.thread.project.name)}</small>
      </button>
      {@render card(waiting)}
    </div>
  {:else}
    <EmptyState
      icon={ShieldCheck}
      title={t("approvals-empty-title")}
      text={t("approvals-empty-text")}
    />
  {/each}
  <Grants />
  <History />
</div>

<style>
  .pane {
    padding: 0 8px 8px;
    overflow: hidden auto;
  }
  .row {
    margin-bottom: -6px;
    padding: 0 4px;
    font-weight: 550;
  }
  small {
    flex: none;
    max-width: 40%;
    margin-left: auto;
    font-weight: 400;
  }
  .pane :global(h3) {
    padding: 12px 4px 2px;
    color: var(--dim);
    font-size: calc(var(--size) - 1px);
    font-weight: 600;
  }
</style>
