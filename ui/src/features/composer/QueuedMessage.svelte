<script lang="ts">
  import { ArrowDown, ArrowUp, Ellipsis, Eye, Pencil, SendHorizontal, X } from "@lucide/svelte";
  import { call, type Hidden, type Queued, type QueueEdit } from "../../ipc";
  import HiddenBlock from "../../kit/HiddenBlock.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { openMenu } from "../../kit/menu.svelte";
  import { lastName, readable } from "../../kit/readable";
  import { narrow } from "../../kit/screen";
  import TextForm from "../../kit/TextForm.svelte";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import { Latest } from "../../model/latest";
  import { preferences } from "../../model/preferences.svelte";

  interface Props {
    chat: Chat;
    queued: Queued;
    index: number;
    count: number;
    /** The unsaved text, while the message is being edited. */
    stored: string | undefined;
    onleave: () => void;
  }
  const { chat, queued, index, count, stored, onleave }: Props = $props();

  const { id, message } = $derived(queued);
  const carried = $derived([
    ...message.chips.map((chip) => lastName(chip.path)),
    ...message.attachments.map((attachment) => attachment.name),
  ]);
  const editing = $derived(stored !== undefined);
  /** It is ahead of what the core has stored. */
  let typed: string | null = $state(null);
  let openedHere = $state(false);
  let previewing = $state(false);
  let hidden: Hidden | null = $state.raw(null);
  const latest = new Latest();

  const edit = (edit: QueueEdit): Promise<unknown> =>
    chat.change((thread) => call("queue.edit", { thread, id, edit }));
  const leave = (last: QueueEdit): Promise<unknown> => (onleave(), edit(last));

  function begin(): Promise<unknown> {
    typed = null;
    openedHere = true;
    return edit({ type: "begin-editing" });
  }

  /** Stored as it is typed, like a draft. What is wrong with a text is said on Save. */
  function type(text: string): void {
    typed = text;
    void edit({ type: "type", text });
  }

  // It depends on the eye and on what is ahead in the queue, and the message may go at any moment.
  $effect(() => {
    void [chat.state, preferences.current.share_view];
    const preview = async (): Promise<Hidden | null> => {
      await preferences.written();
      return call("queue.preview", { thread: chat.id, id }).catch(() => null);
    };
    void latest.take(previewing ? preview() : Promise.resolve(null), (it) => (hidden = it));
  });

  const move = (to: number): Promise<unknown> => edit({ type: "move", to: Math.max(0, to) });

  const actions = $derived([
    { label: t("queue-send-now"), icon: SendHorizontal, run: () => leave({ type: "send-now" }) },
    { label: t("queue-preview"), icon: Eye, run: () => (previewing = !previewing) },
    { label: t("queue-edit"), icon: Pencil, run: begin },
    ...(count > 1
      ? [
          { label: t("queue-up"), icon: ArrowUp, run: () => move(index - 1) },
          { label: t("queue-down"), icon: ArrowDown, run: () => move(index + 1) },
        ]
      : []),
    { label: t("queue-remove"), icon: X, run: () => leave({ type: "remove" }) },
  ]);
</script>

<li class={{ editing }}>
  {#if editing}
    <TextForm
      bind:text={() => typed ?? stored ?? "", type}
      label={t("queue-text")}
      action={t("save")}
      takesFocus={openedHere}
      onsubmit={() => edit({ type: "save", text: typed ?? stored ?? "" })}
      oncancel={() => edit({ type: "cancel-editing" })}
    />
  {:else}
    <p class="one-line">
      {message.text.slice(0, 300).replace(/\s+/g, " ")}
      <small class="dim">{carried.map(readable).join(", ")}</small>
    </p>
    {#if narrow.current}
      <IconButton
        icon={Ellipsis}
        label={t("queue-actions")}
        aria-haspopup="menu"
        onclick={(event) => openMenu(event, message.text.slice(0, 80), actions)}
      />
    {:else}
      <!-- The next message takes this one's place, so a double click's second half does nothing. -->
      {#each actions as { label, icon, run } (label)}
        <IconButton {icon} {label} small onclick={(event) => event.detail <= 1 && run()} />
      {/each}
    {/if}
    {#if hidden}<div><HiddenBlock {...hidden} /></div>{/if}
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
