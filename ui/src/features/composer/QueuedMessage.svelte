<!-- One queued message, with the actions that edit, move, preview and send it. -->
<script lang="ts">
  import { ArrowDown, ArrowUp, Ellipsis, Eye, Pencil, SendHorizontal, X } from "@lucide/svelte";
  import { call, type HiddenBlock, type QueuedMessage, type QueueEdit } from "../../ipc";
  import { singleClick } from "../../kit/clicks";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { narrow } from "../../kit/media";
  import { openMenu } from "../../kit/menu.svelte";
  import { baseName } from "../../kit/paths";
  import TextForm from "../../kit/TextForm.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { LatestRequest } from "../../model/latest-request";
  import { preferences } from "../../model/preferences.svelte";
  import HiddenBlockView from "../../widgets/message/HiddenBlockView.svelte";

  interface Props {
    chat: Chat;
    queued: QueuedMessage;
    index: number;
    count: number;
    /** The unsaved text, while the message is being edited. */
    storedText: string | undefined;
    onleave: () => void;
  }
  const { chat, queued, index, count, storedText, onleave }: Props = $props();

  const { id, message } = $derived(queued);
  const contextNames = $derived([
    ...message.chips.map((chip) => baseName(chip.path)),
    ...message.attachments.map((attachment) => attachment.name),
  ]);
  const editing = $derived(storedText !== undefined);
  /** The text in the field, which is ahead of what the host has stored. */
  let typedText: string | null = $state(null);
  let openedHere = $state(false);
  let previewing = $state(false);
  let hidden: HiddenBlock | null = $state.raw(null);
  const latest = new LatestRequest();

  const applyEdit = (edit: QueueEdit): Promise<unknown> =>
    chat.runInOrder((thread) => call("queue.edit", { thread, id, edit }));
  /** Makes an edit that takes the message out of the queue, and with it the focused button. */
  function editAndLeave(last: QueueEdit): Promise<unknown> {
    onleave();
    return applyEdit(last);
  }

  function beginEditing(): Promise<unknown> {
    typedText = null;
    openedHere = true;
    return applyEdit({ type: "begin-editing" });
  }

  /** Stores the text as it is typed, like a draft. It is only validated on Save. */
  function setText(text: string): void {
    typedText = text;
    void applyEdit({ type: "type", text });
  }

  // The preview depends on view sharing and on the messages ahead. It fails if the message has been
  // sent.
  $effect(() => {
    dependOn(chat.state, preferences.current.share_view);
    const preview = async (): Promise<HiddenBlock | null> => {
      await preferences.flush();
      return call("queue.preview", { thread: chat.id, id }).catch(() => null);
    };
    void latest.track(previewing ? preview() : Promise.resolve(null), (reply) => (hidden = reply));
  });

  const move = (to: number): Promise<unknown> => applyEdit({ type: "move", to: Math.max(0, to) });

  const actions = $derived([
    {
      label: t("queue-send-now"),
      icon: SendHorizontal,
      run: () => editAndLeave({ type: "send-now" }),
    },
    { label: t("queue-preview"), icon: Eye, run: () => (previewing = !previewing) },
    { label: t("queue-edit"), icon: Pencil, run: beginEditing },
    ...(count > 1
      ? [
          { label: t("queue-up"), icon: ArrowUp, run: () => move(index - 1) },
          { label: t("queue-down"), icon: ArrowDown, run: () => move(index + 1) },
        ]
      : []),
    { label: t("queue-remove"), icon: X, run: () => editAndLeave({ type: "remove" }) },
  ]);
</script>

<li class={{ editing }}>
  {#if editing}
    <TextForm
      bind:text={() => typedText ?? storedText ?? "", setText}
      label={t("queue-text")}
      action={t("save")}
      takesFocus={openedHere}
      onsubmit={() => applyEdit({ type: "save", text: typedText ?? storedText ?? "" })}
      oncancel={() => applyEdit({ type: "cancel-editing" })}
    />
  {:else}
    <p class="one-line">
      {message.text.slice(0, 300).replace(/\s+/g, " ")}
      <small class="dim">{contextNames.map(displayName).join(", ")}</small>
    </p>
    {#if narrow.current}
      <IconButton
        icon={Ellipsis}
        label={t("queue-actions")}
        aria-haspopup="menu"
        onclick={(event) => openMenu(event, message.text.slice(0, 80), actions)}
      />
    {:else}
      <!-- The next message takes this one's place, so a double click must not act twice. -->
      {#each actions as { label, icon, run } (label)}
        <IconButton {icon} {label} small onclick={singleClick(run)} />
      {/each}
    {/if}
    {#if hidden}<div><HiddenBlockView {...hidden} /></div>{/if}
  {/if}
</li>

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    min-height: var(--row);
  }
  div {
    width: 100%;
    padding: 0 6px 6px 0;
    --sunken: var(--background);
  }
  .editing {
    display: block;
    padding: 4px 6px 4px 0;
  }
  p {
    flex: 1;
  }
  small {
    margin-left: 4px;
    font-size: calc(var(--size) - 1px);
  }
</style>
