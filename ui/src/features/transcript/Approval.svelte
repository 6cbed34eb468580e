<!-- It never takes the focus, so that no key meant for the composer can answer it. -->
<script lang="ts">
  import { ArrowUp } from "@lucide/svelte";
  import { tick } from "svelte";
  import { innerHeight } from "svelte/reactivity/window";
  import { call, type Decision, type ThreadId, type ToolCall, type Verdict } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Card from "../../kit/Card.svelte";
  import EnvironmentBadge from "../../kit/EnvironmentBadge.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { revealed } from "../../kit/readable";
  import { LEVEL_ICONS, reasonOf } from "../../kit/verdicts";
  import { describe, t } from "../../kit/words";
  import { cardDrafts } from "../../model/card-drafts.svelte";
  import AlwaysForm from "./AlwaysForm.svelte";
  import { Countdown } from "./countdown.svelte";
  import ForcedBy from "./ForcedBy.svelte";
  import InsteadForm from "./InsteadForm.svelte";
  import MissingRole from "./MissingRole.svelte";
  import ToolDetails from "./ToolDetails.svelte";

  interface Props {
    thread: ThreadId;
    position: number;
    tool: ToolCall;
    verdict: Verdict;
    links: Links;
    agent: string;
  }
  const { thread, position, tool, verdict, links, agent }: Props = $props();

  const { level, access, environment, production } = $derived(verdict);
  const blocked = $derived(tool.state === "blocked");
  const canAllow = $derived(tool.state === "asking");
  const countdown = new Countdown();
  const counts = $derived(canAllow && level === "dangerous");
  const waiting = $derived(counts && countdown.seconds > 0);
  // Derived, so that a card which is only drawn anew keeps its countdown.
  const card = $derived(thread);
  const place = $derived(position);
  const form = $derived(cardDrafts.get(thread, position, "form")?.[0]);
  let problem = $state("");

  let root: HTMLElement;
  let height = $state(0);
  /** The chat shows its end, so a card that doesn't fit says there what it is. */
  const tall = $derived(height > (innerHeight.current ?? 0) * 0.35);

  const show = (form: string) => async (): Promise<void> => {
    cardDrafts.set(thread, position, "form", [form]);
    problem = "";
    await tick();
    root.querySelector<HTMLElement>(form ? ".field" : "[role=group]")?.focus();
  };

  async function decide(decision: Decision): Promise<void> {
    const answered = [thread, position] as const;
    try {
      await call("card.decide", { thread, position, decision });
      cardDrafts.forget(...answered);
    } catch (failure) {
      problem = describe(failure);
    }
  }

  /** The next card can land under the pointer, so a double click's second half answers nothing. */
  const onclick = (decision: Decision) => (event: MouseEvent) =>
    event.detail <= 1 && decide(decision);
</script>

<div bind:this={root} {@attach counts && countdown.watch(card, place)}>
  <Card
    label={t("approval")}
    icon={LEVEL_ICONS[level]}
    tone={blocked || level === "dangerous" ? "danger" : "warning"}
  >
    {#snippet heading()}
      <strong>{t("level", { level })}</strong>
      <span class="dim">{t("access", { access })} ·</span>
      <span>{reasonOf(verdict)}</span>
    {/snippet}
    {#snippet badge()}<EnvironmentBadge {environment} {production} />{/snippet}
    {#snippet body()}
      {#if tool.command === null && tool.diffs.length === 0}
        <p class="title verbatim selectable">{revealed(tool.title)}</p>
      {/if}
      <div bind:clientHeight={height}><ToolDetails {tool} {links} /></div>
    {/snippet}
    {#snippet footer()}
      {#if tall}
        <button class="more" onclick={() => root.scrollIntoView()}>
          <ArrowUp /><span><strong>{t("level", { level })}</strong>{t("approval-tall")}</span>
        </button>
      {/if}
      {#if problem}<p class="problem verbatim" role="alert">{problem}</p>{/if}
      {#if verdict.forced_by && !blocked}<ForcedBy cause={verdict.forced_by} {agent} />{/if}
      {#if blocked}
        <MissingRole {thread} {verdict} {agent} onclose={() => decide({ type: "close" })} />
      {:else if form === "always" && verdict.grants.length > 0}
        {#if verdict.lifts_sandbox}<p class="lifts">{t("approval-lifts", { agent })}</p>{/if}
        <AlwaysForm {thread} {position} {verdict} {decide} oncancel={show("")} />
      {:else if form === "instead"}
        <InsteadForm {thread} {position} {decide} oncancel={show("")} />
      {:else}
        <p class={{ lifts: verdict.lifts_sandbox }}>
          {!canAllow
            ? t("approval-only-always")
            : verdict.lifts_sandbox
              ? t("approval-lifts", { agent })
              : t("approval-once", { agent })}
        </p>
        <div class="buttons">
          <Button look="quiet" onclick={show("instead")}>{t("instead")}</Button>
          {#if canAllow && verdict.grants.length > 0}
            <Button look="quiet" onclick={show("always")}>{t("always")}</Button>
          {/if}
          <span>
            <Button onclick={onclick({ type: "deny", instead: null })}>{t("deny")}</Button>
            <Button
              look={waiting ? "plain" : counts ? "danger" : "primary"}
              disabled={!canAllow || waiting}
              onclick={onclick({ type: "allow" })}
            >
              {waiting ? t("allow-in", { seconds: countdown.seconds }) : t("allow")}
            </Button>
          </span>
        </div>
      {/if}
    {/snippet}
  </Card>
</div>

<style>
  strong {
    margin-right: 4px;
    color: var(--tone);
    font-weight: 600;
  }
  .title {
    padding: 8px 12px;
  }
  .title:has(+ div > :global(.details > *)) {
    padding-bottom: 0;
  }
  .more {
    display: flex;
    align-items: center;
    gap: 6px;
    width: 100%;
    min-height: var(--row);
  }
  p.problem {
    flex-basis: 100%;
    color: var(--danger);
  }
  p.lifts {
    color: var(--warning);
  }
  .buttons,
  .buttons > span {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 2px 0;
    font-variant-numeric: tabular-nums;
  }
  /* The count stays legible while it can't be pressed. */
  .buttons :global(button:disabled) {
    color: var(--tone);
    opacity: 0.8;
  }
  .buttons > span {
    gap: 8px;
    margin-left: 6px;
  }
</style>
