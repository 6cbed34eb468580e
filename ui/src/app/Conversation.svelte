<!--
  A chat's transcript and composer. A sub-agent takes no messages, and links to its parent instead.
-->
<script lang="ts">
  import { Sparkle } from "@lucide/svelte";
  import TrustCard from "../features/agents/TrustCard.svelte";
  import Composer from "../features/composer/Composer.svelte";
  import StatusLine from "../features/composer/StatusLine.svelte";
  import WorktreeOffer from "../features/git/WorktreeOffer.svelte";
  import GuardChoices from "../features/guard/GuardChoices.svelte";
  import GuardNotices from "../features/guard/GuardNotices.svelte";
  import StepRow from "../features/guard/StepRow.svelte";
  import SandboxNews from "../features/sandbox/SandboxNews.svelte";
  import Transcript from "../features/transcript/Transcript.svelte";
  import type { ThreadState, ThreadSummary } from "../ipc";
  import Button from "../kit/Button.svelte";
  import { displayName } from "../kit/control-characters";
  import EmptyState from "../kit/EmptyState.svelte";
  import { focusWithin } from "../kit/focus";
  import { t } from "../kit/i18n";
  import { narrow } from "../kit/media";
  import Toasts from "../kit/Toasts.svelte";
  import { agents } from "../model/agents.svelte";
  import type { Chat } from "../model/chat.svelte";
  import type { ProjectFiles } from "../model/files/project-files";
  import { preferences } from "../model/preferences.svelte";
  import { windows } from "../model/windows.svelte";
  import { workspace } from "../model/workspace.svelte";
  import { createLinks } from "../widgets/file-links";
  import { folderPicker } from "../widgets/folder-picker.svelte";
  import { selectThread } from "../widgets/threads/tab-actions";
  import { deferred } from "./deferred.svelte";

  interface Props {
    chat: Chat;
    tab: ThreadSummary;
    thread: ThreadState;
    files: ProjectFiles;
    /** Whether the chats are visible, with no other pane in front of them. */
    visible: boolean;
  }
  const { chat, tab, thread, files, visible }: Props = $props();

  const links = $derived(createLinks(files));
  const isOpeningProject = $derived(folderPicker.request?.recent !== undefined);
  const agent = $derived(agents.find(thread.agent));
  const lacksSidebar = $derived(narrow.current || windows.isChatWindow);
  let footer: HTMLElement;

  // A chat that becomes active is ready for typing, unless the user is stepping through tabs or
  // results.
  $effect(() => {
    if (!chat.isActive || isOpeningProject || workspace.selection === 0) return;
    const steppingSelector =
      "[role=group], [role=tab][aria-selected=true]:focus-visible, [role=searchbox][aria-activedescendant]";
    const focused = document.activeElement;
    if (focused?.matches(steppingSelector) && !focused.closest("[inert]")) return;
    if (footer.parentElement) focusWithin(footer.parentElement);
  });
</script>

{#if !tab.parent && !chat.showsTranscript}
  <GuardNotices {tab} {thread} />
  <StepRow id={chat.id} {thread} />
{/if}
<Transcript {chat} {links} {thread}>
  {#if agents.survey && !agent?.program && !thread.begun && !chat.busy}
    {#if deferred.parts}<deferred.parts.GetAgent survey={agents.survey} missingAgent={agent} />{/if}
  {:else if thread.untrusted.length > 0}
    <TrustCard {chat} project={tab.project} findings={thread.untrusted} />
  {:else if chat.entries.length === 0 && !tab.parent}
    <EmptyState
      icon={Sparkle}
      title={t("chat-empty-title", { project: displayName(files.name) })}
      text={preferences.touch ? t("chat-empty-touch") : t("chat-empty-mouse")}
    >
      {const note = $derived(agent && agents.apiKeyNote(agent, thread.account))}
      {#if note}<small class="dim">{note}</small>{/if}
    </EmptyState>
  {/if}
  {#if thread.sandbox}<SandboxNews {chat} sandbox={thread.sandbox} />{/if}
</Transcript>
<div bind:this={footer} class="end">
  {#if chat.isActive}
    <Toasts chat={chat.id} place={visible && lacksSidebar ? "chat" : undefined} />
  {/if}
  {#if tab.parent}
    {const id = $derived(tab.parent)}
    <p class="dim">
      <span>{t("subagent-note")}</span>
      <Button onclick={() => selectThread({ id, project: tab.project })}>
        {t("subagent-parent")}
      </Button>
    </p>
  {:else if chat.showsTranscript}
    <p class="dim">
      <span>{t("terminal-reading")}</span>
      <Button onclick={() => (chat.showsTranscript = false)}>{t("terminal-return")}</Button>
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
