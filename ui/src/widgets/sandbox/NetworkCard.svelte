<!--
  The card on which the user allows or denies a host that a sandboxed program wants to reach, or a
  command that an agent's terminal UI wants to run outside the sandbox. Like every card, it never takes the focus.
-->
<script lang="ts">
  import { DoorOpen, Globe } from "@lucide/svelte";
  import {
    call,
    COUNTDOWN_SECONDS,
    type NetworkRequest,
    type SandboxAnswer,
    type ThreadId,
  } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Card from "../../kit/Card.svelte";
  import { singleClick } from "../../kit/clicks";
  import { displayText } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";

  const { thread, request }: { thread: ThreadId; request: NetworkRequest } = $props();

  const answerOnClick = (answer: SandboxAnswer): ((event: MouseEvent) => void) =>
    singleClick(() => call("sandbox.answer", { thread, id: request.id, answer }));

  const { command } = $derived(request);
  const isDangerous = $derived(command?.dangerous ?? false);
  const canRemember = $derived(command?.can_remember ?? true);
  /** The host counts from when it raised the card, and so has always finished first. */
  let seconds = $state(COUNTDOWN_SECONDS);
  const countingDown = $derived(isDangerous && seconds > 0);
  $effect(() => {
    if (!countingDown) return;
    const timer = setInterval(() => seconds--, 1000);
    return () => clearInterval(timer);
  });
</script>

<Card
  label={t("approval")}
  icon={command ? DoorOpen : Globe}
  tone={isDangerous ? "danger" : "warning"}
>
  {#snippet heading()}
    <strong>
      {command ? t("approval-way-out") : t("network")}{isDangerous
        ? ` · ${t("level", { level: "dangerous" })}`
        : ""}
    </strong>
    <span>{command ? t("network-command") : t("network-text")}</span>
  {/snippet}
  {#snippet body()}<code class="verbatim selectable">{displayText(request.target)}</code>{/snippet}
  {#snippet footer()}
    <p class={{ lifts: command }}>{command ? t("approval-outside") : t("network-note")}</p>
    <div class="buttons">
      {#if canRemember && !request.production}
        <Button look="quiet" onclick={answerOnClick("project")}>{t("network-project")}</Button>
      {/if}
      {#if canRemember}
        <Button look="quiet" onclick={answerOnClick("chat")}>{t("network-chat")}</Button>
      {/if}
      <span>
        <Button onclick={answerOnClick("deny")}>{t("deny")}</Button>
        <Button
          look={countingDown ? "plain" : isDangerous ? "danger" : "primary"}
          disabled={countingDown}
          onclick={answerOnClick("once")}
        >
          {countingDown ? t("allow-in", { seconds }) : t("network-once")}
        </Button>
      </span>
    </div>
  {/snippet}
</Card>

<style>
  strong {
    margin-right: 4px;
    color: var(--tone);
    font-weight: 600;
  }
  code {
    display: block;
    padding: 8px 12px;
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
  }
  .buttons > span {
    gap: 8px;
    margin-left: 6px;
  }
</style>
