<!-- The composer: the message field, with its queue, chips, notices and buttons. -->
<script lang="ts">
  import { ArrowUp, Paperclip, Square } from "@lucide/svelte";
  import { untrack } from "svelte";
  import { call, type ThreadState } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { dropTarget } from "../../kit/drag.svelte";
  import { errorCode, errorMessage, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import Notice from "../../kit/Notice.svelte";
  import { announce, toasts } from "../../kit/toasts.svelte";
  import { agents } from "../../model/agents.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { isMissingFolderError, isModelError } from "../../model/error-kinds";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { pages } from "../../model/pages.svelte";
  import { preferences } from "../../model/preferences.svelte";
  import { locateActiveProject, stopTurn } from "../../widgets/threads/tab-actions";
  import AgentChoice from "./AgentChoice.svelte";
  import { attachAll, attachDropped, attachPasted } from "./attaching";
  import Chips from "./Chips.svelte";
  import Comments from "./Comments.svelte";
  import { Completion } from "./completion.svelte";
  import CompletionList from "./CompletionList.svelte";
  import LivePlan from "./LivePlan.svelte";
  import { MessageHistory } from "./message-history";
  import Queue from "./Queue.svelte";
  import ShareViewButton from "./ShareViewButton.svelte";
  import { stillApplies } from "./stale-errors";
  import { isStrayEnter } from "./stray-enter";

  const { chat, thread, files }: { chat: Chat; thread: ThreadState; files: ProjectFiles } =
    $props();

  let field: HTMLTextAreaElement;
  let fileInput: HTMLInputElement;
  let width = $state(0);
  const id = $props.id();
  const blank = $derived(
    chat.draft.trim() === "" && thread.comments.every((comment) => comment.unfinished),
  );
  const placeholder = $derived(
    chat.busy ? t("message-placeholder-busy") : t("message-placeholder"),
  );
  // The composer is mounted again for each chat, so `chat` and `files` never change.
  const completion = untrack(() => new Completion(chat, files, () => field));
  const recall = untrack(() => new MessageHistory(chat));

  const slashWord = $derived(/^\/\S*/.exec(chat.draft.slice(0, 200))?.[0].toWellFormed());
  /** Only the host knows whether it will take a text for a slash command. */
  const slashPreview = $derived(
    slashWord && call("chat.preview", { thread: chat.id, text: slashWord, view: null }),
  );

  // The start-up benchmark reads this mark.
  $effect(() => {
    if (performance.getEntriesByName("composer").length === 0)
      requestAnimationFrame(() => setTimeout(() => performance.mark("composer")));
  });

  $effect(() => toasts.dismissInChat(chat.id, (error) => !stillApplies(error, chat)));

  // The user may have added a model or installed an agent since the chat said that it had none.
  const hasError = $derived(thread.activity === "failed" || thread.start_error !== null);
  $effect(() => {
    if (agents.survey && hasError && chat.isActive) void call("chat.recheck", { thread: chat.id });
  });

  function focus(): void {
    field.focus();
  }

  async function send(): Promise<void> {
    completion.close();
    if (blank) return;
    toasts.dismissInChat(chat.id);
    try {
      await chat.send();
    } catch (error) {
      // The notice above the chips already shows this error, for as long as it applies.
      if (thread.refusal && errorCode(error) === thread.refusal.code) announce(errorMessage(error));
      else throw error;
    }
  }

  function onkeydown(event: KeyboardEvent): void {
    const onEnter = isStrayEnter(event) ? async (): Promise<void> => {} : send;
    handleKey(event, { Enter: onEnter, ...recall.keys(field), ...completion.keys(onEnter) });
  }

  function attachChosen(): void {
    attachAll(chat, [...(fileInput.files ?? [])]);
    fileInput.value = "";
    focus();
  }

  /**
   * Returns a click handler that focuses the field and then acts. Send and Stop replace each other,
   * so the pressed one would take the focus with it, and a double click would also press the other.
   */
  const focusThen =
    (action: () => Promise<unknown>) =>
    async (event: MouseEvent): Promise<void> => {
      focus();
      if (event.detail <= 1) await action();
    };
</script>

{#if thread.plan.length > 0}<LivePlan items={thread.plan} />{/if}
{#if thread.queue.messages.length > 0}<Queue {chat} queue={thread.queue} onleave={focus} />{/if}
<div class="composer" {@attach dropTarget((dragged) => attachDropped(chat, files, dragged))}>
  {#if thread.start_error}
    <div class="notice">
      <Notice text={errorMessage(thread.start_error)}>
        <Button onclick={focusThen(() => call("chat.start_agent", { thread: chat.id }))}>
          {t("retry")}
        </Button>
        {#if isModelError(thread.start_error)}
          <Button onclick={() => pages.show({ type: "models" })}>{t("models")}</Button>
        {/if}
        {#if isMissingFolderError(thread.start_error)}<Button onclick={locateActiveProject}>
            {t("locate")}
          </Button>{/if}
        {#if thread.start_error.code === "agent-signed-out"}
          <Button
            onclick={() => pages.show({ type: "agents", signIn: agents.find(thread.agent)?.id })}
          >
            {t("sign-in")}
          </Button>
        {/if}
      </Notice>
    </div>
  {:else if thread.refusal}
    <div class="notice"><Notice text={errorMessage(thread.refusal)} /></div>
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
    <!-- An invisible copy of the text's start gives the field its height. -->
    <div class="verbatim" aria-hidden="true">
      {(chat.draft.slice(0, 4000) || placeholder) + " "}
    </div>
    <textarea
      bind:this={field}
      bind:value={() => chat.draft, (text) => chat.setDraft(text)}
      aria-label={t("message")}
      aria-autocomplete="list"
      aria-controls={completion.open ? id : undefined}
      aria-activedescendant={completion.open ? `${id}-${completion.index}` : undefined}
      {placeholder}
      rows="1"
      data-focus-home
      {onkeydown}
      oninput={() => completion.update()}
      onkeyup={() => completion.closeIfLeft()}
      onclick={() => completion.closeIfLeft()}
      onblur={() => completion.close()}
      onpaste={(event) => attachPasted(chat, event)}></textarea>
  </div>
  {#if completion.open}<CompletionList {completion} {id} />{/if}
  {#await slashPreview then hidden}
    {#if hidden && hidden.alone && !completion.open}
      <p class="dim">{t("view-alone")} {t("view-alone-escape")}</p>
    {/if}
  {/await}
  <div class="controls" bind:clientWidth={width}>
    <input bind:this={fileInput} type="file" multiple hidden onchange={attachChosen} />
    <IconButton icon={Paperclip} label={t("attach")} onclick={() => fileInput.click()} />
    <ShareViewButton {chat} agent={agents.nameOf(thread.agent)} />
    <AgentChoice
      {chat}
      {thread}
      buttonCount={Math.max(0, Math.floor((width - (preferences.touch ? 320 : 250)) / 100))}
    />
    <span class="gap"></span>
    {#if chat.busy}
      <IconButton
        icon={Square}
        label={t("stop")}
        primary={blank}
        onclick={focusThen(() => stopTurn(chat.id))}
      />
    {/if}
    {#if !chat.busy || !blank}
      <IconButton
        icon={ArrowUp}
        label={t("send")}
        title={blank ? t("send-blank") : chat.busy ? t("send-later") : t("send")}
        primary
        disabled={blank}
        onclick={focusThen(send)}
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
  /* A finger needs more than one line to aim at, unless the window is too low to spare it. */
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
