<script lang="ts">
  import { CircleExclamationPoint, MessageSquare, Sparkle } from "@lucide/svelte";
  import GetAgent from "../features/agents/GetAgent.svelte";
  import Composer from "../features/composer/Composer.svelte";
  import ChatTabs from "../features/tabs/ChatTabs.svelte";
  import Transcript from "../features/transcript/Transcript.svelte";
  import Button from "../kit/Button.svelte";
  import EmptyState from "../kit/EmptyState.svelte";
  import { readable } from "../kit/readable";
  import { narrow } from "../kit/screen";
  import { t } from "../kit/words";
  import { agents } from "../model/agents.svelte";
  import type { ProjectFiles } from "../model/files/project";
  import { picking } from "../model/picking.svelte";
  import { preferences } from "../model/preferences.svelte";
  import { workspace } from "../model/workspace.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const opening = $derived(picking.current?.recent !== undefined);
  let composer: Composer | undefined = $state();

  // A chat comes to the front ready for typing, unless the user is stepping through the tabs.
  $effect(() => {
    if (opening || workspace.selection === 0) return;
    if (!document.activeElement?.matches("[role=tab]:focus-visible")) composer?.focus();
  });
</script>

<ChatTabs />
{#each workspace.chat ? [workspace.chat] : [] as chat (chat)}
  <div class={["chat", { narrow: narrow.current }]} role="tabpanel" aria-label={t("chat")}>
    {#if chat.problem}
      <EmptyState icon={CircleExclamationPoint} title={t("chat-unreadable")} text={chat.problem}>
        <Button onclick={() => chat.load()}>{t("retry")}</Button>
      </EmptyState>
    {:else if chat.state}
      {const wanted = $derived(agents.of(chat.state.agent))}
      <Transcript {chat} links={files.links} thread={chat.state}>
        {#if agents.survey && !wanted?.program && !chat.state.begun && !chat.busy}
          <GetAgent survey={agents.survey} {wanted} />
        {:else if chat.entries.length === 0}
          <EmptyState
            icon={Sparkle}
            title={t("chat-empty-title", { project: readable(files.name) })}
            text={preferences.touch ? t("chat-empty-touch") : t("chat-empty-mouse")}
          />
        {/if}
      </Transcript>
      <div class="composer">
        <Composer bind:this={composer} {chat} {files} thread={chat.state} />
      </div>
    {/if}
  </div>
{:else}
  <EmptyState icon={MessageSquare} title={t("no-chat-title")} text={t("no-chat-text")}>
    <Button look="primary" onclick={() => workspace.newChat()}>{t("no-chat-start")}</Button>
  </EmptyState>
{/each}

<style>
  .chat {
    --gutter: 20px;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .narrow {
    --gutter: 8px;
  }
  .composer {
    width: 100%;
    max-width: var(--measure);
    margin: 0 auto;
    padding: 0 var(--gutter) min(16px, var(--gutter));
  }
</style>
