<script lang="ts">
  import { ArrowUp, Square } from "@lucide/svelte";
  import { call, type ThreadState } from "../../ipc";
  import { type Dragged, dropTarget } from "../../kit/drag.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import { notify } from "../../kit/toasts.svelte";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import type { ProjectFiles } from "../../model/files/project";
  import AgentChoice from "./AgentChoice.svelte";
  import Chips from "./Chips.svelte";

  const { chat, thread, files }: { chat: Chat; thread: ThreadState; files: ProjectFiles } =
    $props();

  let field: HTMLTextAreaElement;
  const blank = $derived(chat.draft.trim() === "");

  export function focus(): void {
    field.focus();
  }

  async function send(): Promise<void> {
    if (blank) return;
    if (chat.busy) notify(t("error-thread-busy"));
    else await chat.send();
  }

  async function attach({ entries, outside }: Dragged): Promise<void> {
    for (const entry of entries) await files.attach(entry);
    for (const path of outside)
      await files.attach(await call("locate", { project: files.id, path }));
  }

  /**
   * Send and Stop replace each other. The one that was pressed would take the focus with it, and a
   * double click's second half would land on the other.
   */
  const thenType =
    (action: () => Promise<unknown>) =>
    async (event: MouseEvent): Promise<void> => {
      focus();
      if (event.detail <= 1) await action();
    };
</script>

<div class="composer" {@attach dropTarget(attach)}>
  {#if thread.chips.length > 0}<Chips
      thread={chat.id}
      chips={thread.chips}
      links={files.links}
      onremove={focus}
    />{/if}
  <div class="text">
    <!-- An unseen copy of the text's start gives the field its height. -->
    <div class="verbatim" aria-hidden="true">{chat.draft.slice(0, 4000) + " "}</div>
    <textarea
      bind:this={field}
      bind:value={() => chat.draft, (text) => chat.type(text)}
      aria-label={t("message")}
      placeholder={t("message-placeholder")}
      rows="1"
      onkeydown={(event) => handleKey(event, { Enter: send })}></textarea>
  </div>
  <div class="controls">
    <AgentChoice {chat} {thread} />
    <span class="gap"></span>
    {#if chat.busy}
      <IconButton
        icon={Square}
        label={t("stop")}
        primary
        onclick={thenType(() => call("stop", { thread: chat.id }))}
      />
    {:else}
      <IconButton
        icon={ArrowUp}
        label={t("send")}
        primary
        disabled={blank}
        onclick={thenType(send)}
      />
    {/if}
  </div>
</div>

<style>
  .composer {
    padding: 10px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--raised);
    box-shadow: 0 1px 3px rgb(0 0 0 / 4%);
  }
  .composer:has(textarea:focus) {
    border-color: color-mix(in srgb, var(--accent) 70%, var(--line));
  }
  .text {
    position: relative;
    font-size: var(--size-reading);
  }
  .text > * {
    padding: 5px 4px 10px;
  }
  .text > div {
    max-height: 32vh;
    overflow: hidden;
    visibility: hidden;
  }
  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    outline: none;
    overflow-wrap: anywhere;
    resize: none;
  }
  .controls {
    display: flex;
    align-items: center;
    margin-left: -5px;
  }
  .gap {
    flex: 1;
  }
</style>
