<!-- Draws one entry of the transcript, according to its type. -->
<script lang="ts">
  import {
    Braces,
    CornerDownRight,
    Info,
    Lightbulb,
    Play,
    TriangleExclamationPoint,
  } from "@lucide/svelte";
  import { tick, untrack } from "svelte";
  import { call, type Entry } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayText } from "../../kit/control-characters";
  import CopyButton from "../../kit/CopyButton.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import Markdown from "../../kit/markdown/Markdown.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { isServerSignInError } from "../../model/error-kinds";
  import { pages } from "../../model/pages.svelte";
  import { hasCard } from "../../model/thread-status";
  import { workspace } from "../../model/workspace.svelte";
  import WaitingCard from "../../widgets/approvals/WaitingCard.svelte";
  import PlanChecklist from "../../widgets/PlanChecklist.svelte";
  import FailureCard from "./FailureCard.svelte";
  import QuestionStep from "./QuestionStep.svelte";
  import Step from "./Step.svelte";
  import ToolStep from "./ToolStep.svelte";
  import TurnChanges from "./TurnChanges.svelte";
  import UserMessage from "./UserMessage.svelte";

  interface Props {
    chat: Chat;
    entry: Entry;
    agent: string;
    links: Links;
    position: number;
    isLast: boolean;
  }
  const { chat, entry, agent, links, position, isLast }: Props = $props();

  const streaming = $derived(
    chat.busy && (isLast || chat.entries[position - chat.start + 1]?.type === "unknown"),
  );
  const endsTurn = $derived(
    isLast
      ? !chat.busy
      : /^(user|changes)$/.test(chat.entries[position - chat.start + 1]?.type ?? ""),
  );

  /**
   * Focuses the card that the user was led to. It retries, since a row can't take the focus until
   * measured.
   */
  function focusIfWanted(row: HTMLElement): (() => void) | undefined {
    if (chat.cardToFocus !== position) return undefined;
    const card = row.querySelector<HTMLElement>("[role=group]");
    let frame = requestAnimationFrame(function focus(): void {
      card?.focus();
      if (document.activeElement === card) chat.cardToFocus = null;
      else frame = requestAnimationFrame(focus);
    });
    return () => cancelAnimationFrame(frame);
  }

  /** Scrolls the chat to its end again once the user has answered the card here. */
  function followAfterAnswer(row: HTMLElement): () => void {
    const cardChat = chat;
    const cardPosition = untrack(() => position);
    let touched = false;
    row.addEventListener("click", () => (touched = true));
    row.addEventListener("keydown", () => (touched = true));
    return async () => {
      await tick();
      const current = cardChat.entries[cardPosition - cardChat.start];
      const stillWaits = current !== undefined && hasCard(current);
      if (touched && !stillWaits) cardChat.scrollToEndRequests++;
    };
  }
</script>

{#if entry.type === "user"}
  <UserMessage {chat} {position} message={entry} {links} />
{:else if entry.type === "reply"}
  <article aria-label={agent}><Markdown text={entry.text} {streaming} {links} /></article>
  {#if endsTurn}<div class="copy">
      <CopyButton text={entry.text} label={t("copy-reply")} />
    </div>{/if}
{:else if entry.type === "thought"}
  <Step>
    {#snippet summary()}<Lightbulb /><span>
        {streaming ? t("thinking") : t("thought")}
      </span>{/snippet}
    <div class="thought dim"><Markdown text={entry.text} {streaming} {links} /></div>
  </Step>
{:else if hasCard(entry)}
  <div {@attach focusIfWanted} {@attach followAfterAnswer}>
    <WaitingCard thread={chat.id} {position} {entry} {links} {agent} />
  </div>
{:else if entry.type === "tool"}
  <ToolStep tool={entry.call} {links} onopen={() => chat.expanded.add(position)} />
{:else if entry.type === "subagent"}
  {const { thread, title, state } = $derived(entry)}
  <button class="subagent dim" onclick={() => call("tab.select", { thread })}>
    <CornerDownRight />{t("subagent")}<span class="one-line">{title}</span>
    {#if state === "failed"}<TriangleExclamationPoint color="var(--danger)" />{/if}
    {#if state !== "finished"}<small>{t("subagent-state", { state })}</small>{/if}
  </button>
{:else if entry.type === "plan"}
  <div class="plan"><PlanChecklist items={entry.items} /></div>
{:else if entry.type === "question"}
  <QuestionStep question={entry.question} {links} />
{:else if entry.type === "changes"}
  <TurnChanges {chat} changes={entry} />
{:else if entry.type === "unknown"}
  {const { kind, json } = $derived(entry)}
  <Step>
    {#snippet summary()}<Braces /><span class="one-line">
        {t("unknown-update", { kind })}
      </span>{/snippet}
    <pre class="thought verbatim selectable">{displayText(json)}</pre>
  </Step>
{:else if entry.type === "warning"}
  <p class="notice dim verbatim selectable">
    <TriangleExclamationPoint color="var(--warning)" />{errorMessage(entry.error)}
  </p>
  {#if isServerSignInError(entry.error)}
    <Button onclick={() => pages.show({ type: "agents" })}>{t("agents-manage")}</Button>
  {/if}
{:else if entry.type === "notice"}
  <p class="notice dim"><Info />{t(`notice-${entry.notice}`, { agent })}</p>
  {#if entry.notice === "step-limit" && isLast && !chat.busy && !workspace.activeTab?.parent}
    <Button icon={Play} onclick={() => chat.retry("chat.continue")}>{t("continue")}</Button>
  {/if}
{:else}
  <FailureCard
    {chat}
    failure={entry}
    canRetry={isLast && !chat.busy && !workspace.activeTab?.parent}
  />
{/if}

<style>
  article {
    padding: 8px 0;
  }
  .copy {
    margin: -6px 0 -8px -5px;
  }
  .thought {
    --size-reading: var(--size);
    padding: 8px 12px;
  }
  .plan {
    padding: 8px 0;
  }
  .subagent {
    display: flex;
    align-items: center;
    gap: 7px;
    max-width: 100%;
    min-height: calc(var(--row) - 4px);
    white-space: nowrap;
  }
  .subagent span {
    color: var(--accent);
  }
  .notice {
    display: flex;
    gap: 7px;
    padding: 6px 0;
  }
  .notice > :global(svg) {
    margin-top: 2px;
  }
</style>
