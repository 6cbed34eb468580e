<script lang="ts">
  import { ArrowDown, ArrowUp, Ellipsis, Pencil, SendHorizontal, X } from "@lucide/svelte";
  import { onDestroy } from "svelte";
  import { call, type Queued, type QueueEdit } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import { openMenu } from "../../kit/menu.svelte";
  import { lastName, readable } from "../../kit/readable";
  import { narrow } from "../../kit/screen";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";

  interface Props {
    chat: Chat;
    queued: Queued;
    index: number;
    count: number;
    editing: boolean;
    onleave: () => void;
  }
  const { chat, queued, index, count, editing, onleave }: Props = $props();

  const { id, message } = $derived(queued);
  const carried = $derived([
    ...message.chips.map((chip) => lastName(chip.path)),
    ...message.attachments.map((attachment) => attachment.name),
  ]);
  /** Null until the user has changed it. */
  let text: string | null = $state(null);
  let pressed: HTMLElement | null = null;

  const edit = (edit: QueueEdit): Promise<unknown> =>
    chat.change((thread) => call("edit_queued", { thread, id, edit }));
  const leave = (last: QueueEdit): Promise<unknown> => (onleave(), edit(last));

  async function finish(keep: boolean): Promise<void> {
    await edit({ type: "end-editing", text: keep ? text : null });
    text = null;
    onleave();
  }

  function move(to: number): Promise<unknown> {
    pressed = document.activeElement as HTMLElement | null;
    return edit({ type: "move", to: Math.max(0, to) });
  }

  // An element loses the focus when it is moved.
  $effect(() => {
    if (index >= 0 && document.activeElement === document.body) pressed?.focus();
    pressed = null;
  });

  // Otherwise the queue would wait, behind another tab, for an edit that nobody sees.
  onDestroy(() => {
    if (chat.state?.queue.editing === id)
      void edit({ type: "end-editing", text: text?.trim() ? text : null });
  });

  const actions = $derived([
    { label: t("queue-send-now"), icon: SendHorizontal, run: () => leave({ type: "send-now" }) },
    { label: t("queue-edit"), icon: Pencil, run: () => edit({ type: "begin-editing" }) },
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
    <textarea
      class="field"
      aria-label={t("queue-text")}
      bind:value={() => text ?? message.text, (value) => (text = value)}
      onkeydown={(event) =>
        handleKey(event, { Enter: () => finish(true), Escape: () => finish(false) })}
      {@attach (field) => field.focus()}></textarea>
    <Button onclick={() => finish(false)}>{t("cancel")}</Button>
    <Button look="primary" onclick={() => finish(true)}>{t("save")}</Button>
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
  {/if}
</li>

<style>
  li {
    display: flex;
    align-items: center;
    justify-content: flex-end;
    min-height: var(--row);
  }
  .editing {
    flex-wrap: wrap;
    gap: 6px;
    padding: 4px 0;
  }
  p {
    flex: 1;
  }
  small {
    margin-left: 4px;
    font-size: calc(var(--size) - 1px);
  }
  textarea.field {
    width: 100%;
    height: 72px;
    padding: 6px 10px;
    resize: none;
  }
</style>
