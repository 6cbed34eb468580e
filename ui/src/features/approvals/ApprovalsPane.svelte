<!--
  The Approvals pane: the cards that wait in all chats, the grants, and the history of decisions.
-->
<script lang="ts">
  import { ShieldCheck } from "@lucide/svelte";
  import type { ThreadSummary } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import { agents } from "../../model/agents.svelte";
  import { approvals } from "../../model/approvals.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { titleOf } from "../../model/thread-status";
  import WaitingCard from "../../widgets/approvals/WaitingCard.svelte";
  import { createLinks } from "../../widgets/file-links";
  import NetworkCard from "../../widgets/sandbox/NetworkCard.svelte";
  import { threadIcon } from "../../widgets/threads/thread-icon";
  import { goToCard, goToNetworkCard } from "./go-to-card";
  import Grants from "./Grants.svelte";
  import History from "./History.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const links = $derived(createLinks(files));
  /** The links for another project's cards. The viewer shows one project, so their paths lead nowhere. */
  const webOnlyLinks: Links = $derived({
    ...links,
    find: async () => null,
    findAddress: async () => null,
  });
</script>

{#snippet origin(thread: ThreadSummary, onclick: () => unknown)}
  {const Glyph = $derived(threadIcon(thread))}
  <button class="row" {onclick}>
    <Glyph /><span class="one-line">{titleOf(thread)}</span>
    <small class="one-line dim">{displayName(thread.project.name)}</small>
  </button>
{/snippet}

<div class="pane">
  {#if approvals.count > 0}<h3>{t("approvals-waiting")}</h3>{/if}
  {#each approvals.requests as { thread, request } (`${thread.id} ${request.id}`)}
    <div class="waiting">
      {@render origin(thread, () => goToNetworkCard(thread))}
      <NetworkCard thread={thread.id} {request} />
    </div>
  {/each}
  {#each approvals.waiting as card (card.id)}
    <div class="waiting">
      {@render origin(card.thread, () => goToCard(card))}
      <WaitingCard
        thread={card.thread.id}
        position={card.position}
        entry={card.entry}
        links={card.thread.project.id === files.id ? links : webOnlyLinks}
        agent={agents.nameOf(card.thread.agent)}
      />
    </div>
  {/each}
  {#if approvals.count === 0}
    <EmptyState
      icon={ShieldCheck}
      title={t("approvals-empty-title")}
      text={t("approvals-empty-text")}
    />
  {/if}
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
