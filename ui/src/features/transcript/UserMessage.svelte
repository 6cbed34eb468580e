<script lang="ts">
  import { Braces, Eye, Pencil } from "@lucide/svelte";
  import { call, type Sent } from "../../ipc";
  import AttachmentChip from "../../kit/AttachmentChip.svelte";
  import Chip from "../../kit/Chip.svelte";
  import HiddenBlock from "../../kit/HiddenBlock.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { lastName, sharedNames } from "../../kit/readable";
  import TextForm from "../../kit/TextForm.svelte";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import { resend } from "./resend";

  const {
    chat,
    position,
    message,
    links,
  }: { chat: Chat; position: number; message: Sent; links: Links } = $props();

  const { text, context_files, attachments, view, hidden, unchanged } = $derived(message);
  const shared = $derived(sharedNames(context_files));
  const editable = $derived(!chat.reading && !workspace.front?.parent);
  const stored = $derived(chat.state?.rewordings[position]);
  const rewording = $derived(stored !== undefined);
  /** It is ahead of what the core has stored. */
  let typed: string | null = $state(null);
  let openedHere = $state(false);
  let sending = false;
  let open = $state(false);
  let pencil: HTMLElement | undefined = $state();

  function begin(): Promise<unknown> {
    typed = null;
    openedHere = true;
    return chat.change((thread) => call("draft.begin_edit", { thread, position }));
  }

  function store(text: string | null): Promise<unknown> {
    return chat.change((thread) => call("draft.set_edit", { thread, position, text }));
  }

  function type(text: string): void {
    typed = text;
    void store(text);
  }

  async function submit(): Promise<void> {
    if (sending) return;
    sending = true;
    await resend(chat, position, typed ?? stored ?? "").finally(() => (sending = false));
  }

  function cancel(): Promise<unknown> {
    pencil?.focus();
    return store(null);
  }
</script>

<div class="line">
  <article aria-label={t("you")} class={{ rewording }}>
    {#if rewording}
      <TextForm
        bind:text={() => typed ?? stored ?? "", type}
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
            <Chip
              path={file.path}
              folder={file.is_directory}
              twin={shared.has(lastName(file.path))}
              find={links.find}
            />
          {/each}
          {#each attachments as attachment (attachment.id)}<AttachmentChip {attachment} />{/each}
        </ul>
      {/if}
      <button
        class="dim"
        title={t("hidden-block")}
        aria-expanded={open}
        onclick={() => (open = !open)}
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
          bind:this={pencil}
          class="dim"
          aria-label={t("resend-edit")}
          title={t("resend-edit")}
          onclick={rewording ? cancel : begin}
        >
          <Pencil />
        </button>
      {/if}
    </div>
    {#if open}<HiddenBlock block={hidden} {unchanged} withheld={view?.withheld ?? []} />{/if}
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
  /* A finger's target, without the bulk. */
  :global([data-density="touch"]) button::after {
    content: "";
    position: absolute;
    inset: -10px -3px;
  }
  article :global(pre) {
    background: var(--background);
  }
</style>
