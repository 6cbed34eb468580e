<!--
  The card on which the user allows or denies a tool call. It never takes the focus, so that no key
  meant for the composer can answer it.
-->
<script lang="ts">
  import { ArrowUp, DoorOpen } from "@lucide/svelte";
  import { tick } from "svelte";
  import { innerHeight } from "svelte/reactivity/window";
  import { call, type Decision, type ThreadId, type ToolCall, type Verdict } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Card from "../../kit/Card.svelte";
  import { singleClick } from "../../kit/clicks";
  import { displayText } from "../../kit/control-characters";
  import { errorMessage, t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import { cardDrafts } from "../../model/card-drafts.svelte";
  import { describeReason, LEVEL_ICONS } from "../tools/tool-text";
  import ToolDetails from "../tools/ToolDetails.svelte";
  import AlwaysAllowForm from "./AlwaysAllowForm.svelte";
  import { Countdown } from "./countdown.svelte";
  import DenyForm from "./DenyForm.svelte";
  import EnvironmentBadge from "./EnvironmentBadge.svelte";
  import ForcedByNote from "./ForcedByNote.svelte";
  import MissingRole from "./MissingRole.svelte";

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
  const needsCountdown = $derived(canAllow && level === "dangerous");
  const countingDown = $derived(needsCountdown && countdown.seconds > 0);
  // The two props go through `$derived`, so that only a new value restarts the countdown.
  const stableThread = $derived(thread);
  const stablePosition = $derived(position);
  const form = $derived(cardDrafts.get(thread, position, "form")?.[0]);
  const leavesSandbox = $derived(verdict.sandbox === "outside");
  /** Whether Allow lets the call out of every sandbox: Sightline's, or without that the agent's. */
  const lifts = $derived(leavesSandbox || (verdict.lifts_sandbox && verdict.sandbox === null));
  const consequence = $derived.by(() => {
    if (leavesSandbox) return t("approval-outside");
    if (verdict.sandbox === "inside") return t("approval-inside", { agent });
    return lifts ? t("approval-lifts", { agent }) : t("approval-once", { agent });
  });
  let errorText = $state("");

  let root: HTMLElement;
  let height = $state(0);
  /**
   * Whether the card may not fit. The chat shows its end, so the footer then repeats the risk
   * level.
   */
  const isTall = $derived(height > (innerHeight.current ?? 0) * 0.35);

  const showForm = (form: string) => async (): Promise<void> => {
    cardDrafts.set(thread, position, "form", [form]);
    errorText = "";
    await tick();
    root.querySelector<HTMLElement>(form ? ".field" : "[role=group]")?.focus();
  };

  async function decide(decision: Decision): Promise<void> {
    const answered = [thread, position] as const;
    try {
      await call("card.decide", { thread, position, decision });
      cardDrafts.forget(...answered);
    } catch (error) {
      errorText = errorMessage(error);
    }
  }

  /** The next card can appear under the pointer, so a double click must not answer twice. */
  const decideOnClick = (decision: Decision): ((event: MouseEvent) => void) =>
    singleClick(() => decide(decision));
</script>

<div bind:this={root} {@attach needsCountdown && countdown.watch(stableThread, stablePosition)}>
  <Card
    label={t("approval")}
    icon={leavesSandbox && level !== "dangerous" ? DoorOpen : LEVEL_ICONS[level]}
    tone={blocked || level === "dangerous" ? "danger" : "warning"}
  >
    {#snippet heading()}
      <strong>{leavesSandbox ? `${t("approval-way-out")} · ` : ""}{t("level", { level })}</strong>
      <span class="dim">{t("access", { access })} ·</span>
      <span>{describeReason(verdict)}</span>
    {/snippet}
    {#snippet badge()}<EnvironmentBadge {environment} {production} />{/snippet}
    {#snippet body()}
      {#if tool.command === null && tool.diffs.length === 0}
        <p class="title verbatim selectable">{displayText(tool.title)}</p>
      {/if}
      <div bind:clientHeight={height}><ToolDetails {tool} {links} /></div>
    {/snippet}
    {#snippet footer()}
      {#if isTall}
        <button class="more" onclick={() => root.scrollIntoView()}>
          <ArrowUp /><span><strong>{t("level", { level })}</strong>{t("approval-tall")}</span>
        </button>
      {/if}
      {#if errorText}<p class="error verbatim" role="alert">{errorText}</p>{/if}
      {#if verdict.forced_by && !blocked}<ForcedByNote cause={verdict.forced_by} {agent} />{/if}
      {#if blocked}
        <MissingRole {thread} {verdict} {agent} onclose={() => decide({ type: "close" })} />
      {:else if form === "always" && verdict.grants.length > 0}
        {#if lifts}<p class="lifts">{consequence}</p>{/if}
        <AlwaysAllowForm {thread} {position} {verdict} {decide} oncancel={showForm("")} />
      {:else if form === "instead"}
        <DenyForm {thread} {position} {decide} oncancel={showForm("")} />
      {:else}
        <p class={{ lifts }}>{canAllow ? consequence : t("approval-only-always")}</p>
        <div class="buttons">
          <Button look="quiet" onclick={showForm("instead")}>{t("instead")}</Button>
          {#if canAllow && verdict.grants.length > 0}
            <Button look="quiet" onclick={showForm("always")}>{t("always")}</Button>
          {/if}
          <span>
            <Button onclick={decideOnClick({ type: "deny", instead: null })}>{t("deny")}</Button>
            <Button
              look={countingDown ? "plain" : needsCountdown ? "danger" : "primary"}
              disabled={!canAllow || countingDown}
              onclick={decideOnClick({ type: "allow" })}
            >
              {countingDown ? t("allow-in", { seconds: countdown.seconds }) : t("allow")}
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
  p.error {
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
  /* The countdown stays legible while its button is disabled. */
  .buttons :global(button:disabled) {
    color: var(--tone);
    opacity: 0.8;
  }
  .buttons > span {
    gap: 8px;
    margin-left: 6px;
  }
</style>
