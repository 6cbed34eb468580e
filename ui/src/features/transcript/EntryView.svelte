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
  import Checklist from "../../kit/Checklist.svelte";
  import CopyButton from "../../kit/CopyButton.svelte";
  import Markdown from "../../kit/markdown/Markdown.svelte";
  import { revealed } from "../../kit/readable";
  import { describe, t } from "../../kit/words";
  import { type Chat, hasCard } from "../../model/chat.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { workspace } from "../../model/workspace.svelte";
  import Failure from "./Failure.svelte";
  import QuestionStep from "./QuestionStep.svelte";
  import Step from "./Step.svelte";
  import ToolStep from "./ToolStep.svelte";
  import TurnChanges from "./TurnChanges.svelte";
  import UserMessage from "./UserMessage.svelte";
  import WaitingCard from "./WaitingCard.svelte";

  interface Props {
    chat: Chat;
    entry: Entry;
    agent: string;
    links: Links;
    position: number;
    last: boolean;
  }
  const { chat, entry, agent, links, position, last }: Props = $props();

  const growing = $derived(
    chat.busy && (last || chat.entries[position - chat.start + 1]?.type === "unknown"),
  );
  const endsTurn = $derived(
    last
      ? !chat.busy
      : /^(user|changes)$/.test(chat.entries[position - chat.start + 1]?.type ?? ""),
  );

  /** The shortcut has led here. A row can't take the focus until the list has measured it. */
  function focusIfWanted(row: HTMLElement): (() => void) | undefined {
    if (chat.wantedCard !== position) return undefined;
    const card = row.querySelector<HTMLElement>("[role=group]");
    let frame = requestAnimationFrame(function focus(): void {
      card?.focus();
      if (document.activeElement === card) chat.wantedCard = null;
      else frame = requestAnimationFrame(focus);
    });
    return () => cancelAnimationFrame(frame);
  }

  /** Once the user has answered the card here, the chat follows its turn again. */
  function handBack(row: HTMLElement): () => void {
    const [own, at] = [chat, untrack(() => position)];
    let used = false;
    row.addEventListener("click", () => (used = true));
    row.addEventListener("keydown", () => (used = true));
    return () =>
      void tick().then(() => {
        const now = own.entries[at - own.start];
        if (!used || (now && hasCard(now))) return;
        own.sent++;
      });
  }
</script>

{#if entry.type === "user"}
  <UserMessage {chat} {position} message={entry} {links} />
{:else if entry.type === "reply"}
  <article aria-label={agent}><Markdown text={entry.text} {growing} {links} /></article>
  {#if endsTurn}<div class="copy">
      <CopyButton text={entry.text} label={t("copy-reply")} />
    </div>{/if}
{:else if entry.type === "thought"}
  <Step>
    {#snippet summary()}<Lightbulb /><span>{growing ? t("thinking") : t("thought")}</span>{/snippet}
    <div class="thought dim"><Markdown text={entry.text} {growing} {links} /></div>
  </Step>
{:else if hasCard(entry)}
  <div {@attach focusIfWanted} {@attach handBack}>
    <WaitingCard thread={chat.id} {position} {entry} {links} {agent} />
  </div>
{:else if entry.type === "tool"}
  <ToolStep tool={entry.call} {links} onopen={() => chat.unfolded.add(position)} />
{:else if entry.type === "subagent"}
  {const { thread, title, state } = $derived(entry)}
  <button class="subagent dim" onclick={() => call("tab.select", { thread })}>
    <CornerDownRight />{t("subagent")}<span class="one-line">{title}</span>
    {#if state === "failed"}<TriangleExclamationPoint color="var(--danger)" />{/if}
    {#if state !== "finished"}<small>{t("subagent-state", { state })}</small>{/if}
  </button>
{:else if entry.type === "plan"}
  <div class="plan"><Checklist items={entry.items} /></div>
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
    <pre class="thought verbatim selectable">{revealed(json)}</pre>
  </Step>
{:else if entry.type === "warning"}
  <p class="notice dim verbatim selectable">
    <TriangleExclamationPoint color="var(--warning)" />{describe(entry.problem)}
  </p>
{:else if entry.type === "notice"}
  <p class="notice dim"><Info />{t(`notice-${entry.notice}`, { agent })}</p>
  {#if entry.notice === "step-limit" && last && !chat.busy && !workspace.front?.parent}
    <Button icon={Play} onclick={() => chat.retry("chat.continue")}>{t("continue")}</Button>
  {/if}
{:else}
  <Failure {chat} failure={entry} current={last && !chat.busy && !workspace.front?.parent} />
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
