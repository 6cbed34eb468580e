<!--
  A message of the user's, with its context, its hidden block, and the form that edits and resends
  it.
-->
<script lang="ts">
  import { Braces, Eye, Pencil } from "@lucide/svelte";
  import { call, type UserMessage } from "../../ipc";
  import { t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import { baseName, duplicateNames } from "../../kit/paths";
  import TextForm from "../../kit/TextForm.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import AttachmentChip from "../../widgets/message/AttachmentChip.svelte";
  import ContextChip from "../../widgets/message/ContextChip.svelte";
  import HiddenBlockView from "../../widgets/message/HiddenBlockView.svelte";
  import { resend } from "./resend";

  const {
    chat,
    position,
    message,
    links,
  }: { chat: Chat; position: number; message: UserMessage; links: Links } = $props();

  const { text, context_files, attachments, view, hidden, unchanged } = $derived(message);
  const ambiguousNames = $derived(duplicateNames(context_files));
  const editable = $derived(!chat.showsTranscript && !workspace.activeTab?.parent);
  const storedEdit = $derived(chat.state?.rewordings[position]);
  const editing = $derived(storedEdit !== undefined);
  /** The text in the field, which is ahead of what the host has stored. */
  let typedText: string | null = $state(null);
  let openedHere = $state(false);
  let sending = false;
  let showsHiddenBlock = $state(false);
  let editButton: HTMLElement | undefined = $state();

  function beginEditing(): Promise<unknown> {
    typedText = null;
    openedHere = true;
    return chat.runInOrder((thread) => call("draft.begin_edit", { thread, position }));
  }

  function storeEdit(text: string | null): Promise<unknown> {
    return chat.runInOrder((thread) => call("draft.set_edit", { thread, position, text }));
  }

  function setText(text: string): void {
    typedText = text;
    void storeEdit(text);
  }

  async function submit(): Promise<void> {
    if (sending) return;
    sending = true;
    await resend(chat, position, typedText ?? storedEdit ?? "").finally(() => (sending = false));
  }

  function cancel(): Promise<unknown> {
    editButton?.focus();
    return storeEdit(null);
  }
</script>

<div class="line">
  <article aria-label={t("you")} class={{ rewording: editing }}>
    {#if editing}
      <TextForm
        bind:text={() => typedText ?? storedEdit ?? "", setText}
        takesFocus={openedHere}
        label={t("resend-text")}
        action={t("resend")}
        onsubmit={submit}
        oncancel={cancel}
      />
    {:else}
      <p class="verbatim selectable">{text}</p>
    {/if}
    <div class="carried">
      {#if context_files.length + attachments.length > 0}
        <ul role="list" aria-label={t("attached")}>
          {#each context_files as file (file.path)}
            <ContextChip
              path={file.path}
              folder={file.is_directory}
              ambiguous={ambiguousNames.has(baseName(file.path))}
              find={links.find}
            />
          {/each}
          {#each attachments as attachment (attachment.id)}<AttachmentChip {attachment} />{/each}
        </ul>
      {/if}
      <button
        class="dim"
        title={t("hidden-block")}
        aria-expanded={showsHiddenBlock}
        onclick={() => (showsHiddenBlock = !showsHiddenBlock)}
      >
        {#if !view}
          <Braces /><span class="spoken-only">{t("hidden-block")}</span>
        {:else if unchanged}
          <Eye />{t("view-chip-unchanged")}
        {:else}
          <Eye color="var(--accent)" />{t("view-chip")}
        {/if}
      </button>
      {#if editable}
        <button
          bind:this={editButton}
          class="dim"
          aria-label={t("resend-edit")}
          title={t("resend-edit")}
          onclick={editing ? cancel : beginEditing}
        >
          <Pencil />
        </button>
      {/if}
    </div>
    {#if showsHiddenBlock}<HiddenBlockView
        block={hidden}
        {unchanged}
        withheld={view?.withheld ?? []}
      />{/if}
  </article>
</div>

<style>
  .line {
    display: flex;
    justify-content: flex-end;
    padding: 18px 0 10px 10%;
  }
  article {
    display: grid;
    gap: 9px;
    padding: 9px 13px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: color-mix(in srgb, var(--text) 4%, var(--background));
  }
  .rewording {
    flex: 1;
  }
  p {
    font-size: var(--size-reading);
  }
  .carried,
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    padding: 0;
  }
  button {
    position: relative;
    display: flex;
    align-items: center;
    gap: 5px;
    min-height: 26px;
    padding: 0 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--background);
    font-size: calc(var(--size) - 1px);
  }
  /* This enlarges the touch target without enlarging the button. */
  :global([data-density="touch"]) button::after {
    content: "";
    position: absolute;
    inset: -10px -3px;
  }
  article :global(pre) {
    background: var(--background);
  }
</style>
