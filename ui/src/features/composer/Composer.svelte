<script lang="ts">
  import { ArrowUp, Paperclip, Square } from "@lucide/svelte";
  import { untrack } from "svelte";
  import { call, type ThreadState } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { dropTarget } from "../../kit/drag.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import Notice from "../../kit/Notice.svelte";
  import { announce, toasts } from "../../kit/toasts.svelte";
  import { codeOf, describe, t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import type { ProjectFiles } from "../../model/files/project";
  import { isAboutModel, pages } from "../../model/page.svelte";
  import { preferences } from "../../model/preferences.svelte";
  import { folderIsGone, locateFront, stop } from "../../model/tabs";
  import AgentChoice from "./AgentChoice.svelte";
  import { attachAll, attachDropped, attachPasted } from "./attaching";
  import Chips from "./Chips.svelte";
  import Comments from "./Comments.svelte";
  import { Completion } from "./completion.svelte";
  import Completions from "./Completions.svelte";
  import Eye from "./Eye.svelte";
  import LivePlan from "./LivePlan.svelte";
  import Queue from "./Queue.svelte";
  import { stillHolds } from "./problems";
  import { Recall } from "./recall";
  import { isStrayEnter } from "./stray-enter";

  const { chat, thread, files }: { chat: Chat; thread: ThreadState; files: ProjectFiles } =
    $props();

  let field: HTMLTextAreaElement;
  let chooser: HTMLInputElement;
  let width = $state(0);
  const id = $props.id();
  const blank = $derived(chat.draft.trim() === "" && thread.comments.every((it) => it.unfinished));
  const placeholder = $derived(
    chat.busy ? t("message-placeholder-busy") : t("message-placeholder"),
  );
  // The composer is made anew for each chat.
  const completion = untrack(() => new Completion(chat, files, () => field));
  const recall = untrack(() => new Recall(chat));

  const slashWord = $derived(/^\/\S*/.exec(chat.draft.slice(0, 200))?.[0].toWellFormed());
  /** Only the core knows whether it will take a text for a slash command. */
  const alone = $derived(
    slashWord && call("chat.preview", { thread: chat.id, text: slashWord, view: null }),
  );

  // The benchmark of the start reads this.
  $effect(() => {
    if (performance.getEntriesByName("composer").length === 0)
      requestAnimationFrame(() => setTimeout(() => performance.mark("composer")));
  });

  $effect(() => toasts.dismissOfChat(chat.id, (failure) => !stillHolds(failure, chat)));

  // The user may have added a model or installed an agent since the chat said that it had none.
  const complains = $derived(thread.activity === "failed" || thread.trouble !== null);
  $effect(() => {
    if (agents.survey && complains && chat.inFront) void call("chat.recheck", { thread: chat.id });
  });

  function focus(): void {
    field.focus();
  }

  async function send(): Promise<void> {
    completion.close();
    if (blank) return;
    toasts.dismissOfChat(chat.id);
    try {
      await chat.send();
    } catch (failure) {
      // The notice above the chips says this already, for as long as it is true.
      if (thread.refusal && codeOf(failure) === thread.refusal.code) announce(describe(failure));
      else throw failure;
    }
  }

  function onkeydown(event: KeyboardEvent): void {
    const onEnter = isStrayEnter(event) ? async (): Promise<void> => {} : send;
    handleKey(event, { Enter: onEnter, ...recall.keys(field), ...completion.keys(onEnter) });
  }

  function attachChosen(): void {
    attachAll(chat, [...(chooser.files ?? [])]);
    chooser.value = "";
    focus();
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

{#if thread.plan.length > 0}<LivePlan items={thread.plan} />{/if}
{#if thread.queue.messages.length > 0}<Queue {chat} queue={thread.queue} onleave={focus} />{/if}
<div class="composer" {@attach dropTarget((dragged) => attachDropped(chat, files, dragged))}>
  {#if thread.trouble}
    <div class="notice">
      <Notice text={describe(thread.trouble)}>
        <Button onclick={thenType(() => call("chat.start_agent", { thread: chat.id }))}>
          {t("retry")}
        </Button>
        {#if isAboutModel(thread.trouble)}
          <Button onclick={() => pages.show({ type: "models" })}>{t("models")}</Button>
        {/if}
        {#if folderIsGone(thread.trouble)}<Button onclick={locateFront}>{t("locate")}</Button>{/if}
        {#if thread.trouble.code === "agent-signed-out"}
          <Button
            onclick={() => pages.show({ type: "agents", signIn: agents.of(thread.agent)?.id })}
          >
            {t("sign-in")}
          </Button>
        {/if}
      </Notice>
    </div>
  {:else if thread.refusal}
    <div class="notice"><Notice text={describe(thread.refusal)} /></div>
  {/if}
  {#if thread.comments.length > 0}<Comments
      {chat}
      comments={thread.comments}
      onremove={focus}
    />{/if}
  {#if thread.chips.length + thread.attachments.length > 0}
    <Chips {chat} state={thread} {files} onremove={focus} />
  {/if}
  <div class="text">
    <!-- An unseen copy of the text's start gives the field its height. -->
    <div class="verbatim" aria-hidden="true">
      {(chat.draft.slice(0, 4000) || placeholder) + " "}
    </div>
    <textarea
      bind:this={field}
      bind:value={() => chat.draft, (text) => chat.type(text)}
      aria-label={t("message")}
      aria-autocomplete="list"
      aria-controls={completion.open ? id : undefined}
      aria-activedescendant={completion.open ? `${id}-${completion.index}` : undefined}
      {placeholder}
      rows="1"
      data-focus-home
      {onkeydown}
      oninput={() => completion.follow()}
      onkeyup={() => completion.closeIfLeft()}
      onclick={() => completion.closeIfLeft()}
      onblur={() => completion.close()}
      onpaste={(event) => attachPasted(chat, event)}></textarea>
  </div>
  {#if completion.open}<Completions {completion} {id} />{/if}
  {#await alone then hidden}
    {#if hidden && hidden.alone && !completion.open}
      <p class="dim">{t("view-alone")} {t("view-alone-escape")}</p>
    {/if}
  {/await}
  <div class="controls" bind:clientWidth={width}>
    <input bind:this={chooser} type="file" multiple hidden onchange={attachChosen} />
    <IconButton icon={Paperclip} label={t("attach")} onclick={() => chooser.click()} />
    <Eye {chat} agent={agents.nameOf(thread.agent)} />
    <AgentChoice
      {chat}
      {thread}
      room={Math.max(0, Math.floor((width - (preferences.touch ? 320 : 250)) / 100))}
    />
    <span class="gap"></span>
    {#if chat.busy}
      <IconButton
        icon={Square}
        label={t("stop")}
        primary={blank}
        onclick={thenType(() => stop(chat.id))}
      />
    {/if}
    {#if !chat.busy || !blank}
      <IconButton
        icon={ArrowUp}
        label={t("send")}
        title={blank ? t("send-blank") : chat.busy ? t("send-later") : t("send")}
        primary
        disabled={blank}
        onclick={thenType(send)}
      />
    {/if}
  </div>
</div>

<style>
  .composer {
    position: relative;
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
    max-height: calc(0.32 * (100vh - var(--covered)));
    overflow: hidden;
    visibility: hidden;
  }
  /* A finger needs more than one line to aim at, unless a low window can't spare it. */
  :global([data-density="touch"]) .text > div {
    min-height: min(2 * 1.45em + 15px, 0.09 * (100vh - var(--covered)));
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
  p {
    padding: 0 4px 6px;
    font-size: calc(var(--size) - 1px);
  }
  .controls {
    display: flex;
    align-items: center;
    gap: 2px;
    margin-left: -2px;
  }
  .notice {
    margin: -10px -10px 10px;
    overflow: hidden;
    border-radius: 11px 11px 0 0;
  }
  .composer :global(li [aria-pressed="true"] svg) {
    fill: currentColor;
  }
  .gap {
    flex: 1;
  }
</style>
