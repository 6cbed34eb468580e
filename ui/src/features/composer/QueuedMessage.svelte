<script lang="ts">
  import { ArrowDown, ArrowUp, Ellipsis, Eye, Pencil, SendHorizontal, X } from "@lucide/svelte";
  import { untrack } from "svelte";
  import { call, type Hidden, type Queued, type QueueEdit } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import HiddenBlock from "../../kit/HiddenBlock.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import { openMenu } from "../../kit/menu.svelte";
  import { lastName, readable } from "../../kit/readable";
  import { narrow } from "../../kit/screen";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import { Latest } from "../../model/latest";
  import { preferences } from "../../model/preferences.svelte";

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
  let text = $state("");
  let original = "";
  let previewing = $state(false);
  let hidden: Hidden | null = $state.raw(null);
  const latest = new Latest();
  let pressed: HTMLElement | null = null;

  const edit = (edit: QueueEdit): Promise<unknown> =>
    chat.change((thread) => call("edit_queued", { thread, id, edit }));
  const leave = (last: QueueEdit): Promise<unknown> => (onleave(), edit(last));

  $effect.pre(() => {
    if (editing) text = original = untrack(() => message.text);
  });

  /** Stored as it is typed, like a draft. What is wrong with a text is said on Save. */
  function type(typed: string): void {
    text = typed;
    edit({ type: "reword", text }).catch(() => {});
  }

  async function finish(keep: boolean): Promise<void> {
    await edit({ type: "reword", text: keep ? text : original });
    await leave({ type: "end-editing" });
  }

  // It depends on the eye and on what is ahead in the queue, and the message may go at any moment.
  $effect(() => {
    void [chat.state, preferences.current.share_view];
    const preview = async (): Promise<Hidden | null> => {
      await preferences.written();
      return call("preview_queued", { thread: chat.id, id }).catch(() => null);
    };
    void latest.take(previewing ? preview() : Promise.resolve(null), (it) => (hidden = it));
  });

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
  $effect(() => {
    if (!chat.inFront) return;
    return () => void (chat.state?.queue.editing === id && edit({ type: "end-editing" }));
  });

  const actions = $derived([
    { label: t("queue-send-now"), icon: SendHorizontal, run: () => leave({ type: "send-now" }) },
    { label: t("queue-preview"), icon: Eye, run: () => (previewing = !previewing) },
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
      bind:value={() => text, type}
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
