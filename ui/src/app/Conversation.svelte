<!-- A chat's transcript and composer. A sub-agent takes no messages, and leads to its parent instead. -->
<script lang="ts">
  import { Sparkle } from "@lucide/svelte";
  import GetAgent from "../features/agents/GetAgent.svelte";
  import TrustCard from "../features/agents/TrustCard.svelte";
  import Composer from "../features/composer/Composer.svelte";
  import StatusLine from "../features/composer/StatusLine.svelte";
  import WorktreeOffer from "../features/git/WorktreeOffer.svelte";
  import GuardChoices from "../features/guard/GuardChoices.svelte";
  import GuardNotices from "../features/guard/GuardNotices.svelte";
  import StepRow from "../features/guard/StepRow.svelte";
  import Transcript from "../features/transcript/Transcript.svelte";
  import type { ThreadState, ThreadSummary } from "../ipc";
  import Button from "../kit/Button.svelte";
  import EmptyState from "../kit/EmptyState.svelte";
  import { focusWithin } from "../kit/focus";
  import { readable } from "../kit/readable";
  import { narrow } from "../kit/screen";
  import Toasts from "../kit/Toasts.svelte";
  import { t } from "../kit/words";
  import { agents } from "../model/agents.svelte";
  import type { Chat } from "../model/chat.svelte";
  import type { ProjectFiles } from "../model/files/project";
  import { picking } from "../model/picking.svelte";
  import { preferences } from "../model/preferences.svelte";
  import { select } from "../model/tabs";
  import { windows } from "../model/windows.svelte";
  import { workspace } from "../model/workspace.svelte";

  interface Props {
    chat: Chat;
    tab: ThreadSummary;
    thread: ThreadState;
    files: ProjectFiles;
    /** No other pane stands in front of the chats. */
    showing: boolean;
  }
  const { chat, tab, thread, files, showing }: Props = $props();

  const opening = $derived(picking.current?.recent !== undefined);
  const wanted = $derived(agents.of(thread.agent));
  const lacksSidebar = $derived(narrow.current || windows.isChatWindow);
  let end: HTMLElement;

  // A chat comes to the front ready for typing, unless the user is stepping through tabs or results.
  $effect(() => {
    if (!chat.inFront || opening || workspace.selection === 0) return;
    const stepping =
      "[role=group], [role=tab][aria-selected=true]:focus-visible, [role=searchbox][aria-activedescendant]";
    const focused = document.activeElement;
    if (focused?.matches(stepping) && !focused.closest("[inert]")) return;
    if (end.parentElement) focusWithin(end.parentElement);
  });
</script>

{#if !tab.parent && !chat.reading}
  <GuardNotices {tab} {thread} />
  <StepRow id={chat.id} {thread} />
{/if}
<Transcript {chat} links={files.links} {thread}>
  {#if agents.survey && !wanted?.program && !thread.begun && !chat.busy}
    <GetAgent survey={agents.survey} {wanted} />
  {:else if thread.untrusted.length > 0}
    <TrustCard {chat} project={tab.project} findings={thread.untrusted} />
  {:else if chat.entries.length === 0 && !tab.parent}
    <EmptyState
      icon={Sparkle}
      title={t("chat-empty-title", { project: readable(files.name) })}
      text={preferences.touch ? t("chat-empty-touch") : t("chat-empty-mouse")}
    >
      {const note = $derived(wanted && agents.keyNote(wanted, thread.account))}
      {#if note}<small class="dim">{note}</small>{/if}
    </EmptyState>
  {/if}
</Transcript>
<div bind:this={end} class="end">
  {#if chat.inFront}
    <Toasts chat={chat.id} place={showing && lacksSidebar ? "chat" : undefined} />
  {/if}
  {#if tab.parent}
    {const id = $derived(tab.parent)}
    <p class="dim">
      <span>{t("subagent-note")}</span>
      <Button onclick={() => select({ id, project: tab.project })}>{t("subagent-parent")}</Button>
    </p>
  {:else if chat.reading}
    <p class="dim">
      <span>{t("terminal-reading")}</span>
      <Button onclick={() => (chat.reading = false)}>{t("terminal-return")}</Button>
    </p>
  {:else}
    {#if chat.entries.length === 0 && !thread.begun}<WorktreeOffer {tab} />{/if}
    <Composer {chat} {files} {thread} />
    <StatusLine {tab} {thread}><GuardChoices {tab} {thread} /></StatusLine>
  {/if}
</div>

<style>
  .end {
    width: 100%;
    max-width: var(--measure);
    margin: 0 auto;
    padding: 0 var(--gutter) min(16px, var(--gutter));
  }
  p {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    padding: 8px 8px 8px 14px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--sunken);
  }
</style>
