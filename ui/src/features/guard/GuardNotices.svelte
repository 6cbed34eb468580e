<!--
  Warns of errors in the project's rules or the chat's link, of what bypasses the guardrails, and
  of a machine without a sandbox.
-->
<script lang="ts">
  import { BoxDashed, ShieldOff } from "@lucide/svelte";
  import { call, type ThreadState, type ThreadSummary } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import { errorMessage, phraseText, t } from "../../kit/i18n";
  import Notice from "../../kit/Notice.svelte";
  import { ask } from "../../kit/prompt.svelte";
  import { agents } from "../../model/agents.svelte";
  import { windows } from "../../model/windows.svelte";
  import { describeMissingSandbox } from "../../widgets/sandbox/sandbox-text";

  const { tab, thread }: { tab: ThreadSummary; thread: ThreadState } = $props();

  const { guardrails, subject, bypass } = $derived(thread);
  const agent = $derived(agents.nameOf(thread.agent));
  const missingSandbox = $derived(thread.sandbox && describeMissingSandbox(thread.sandbox));
  const openRules = (line: unknown): Promise<void> =>
    windows.request(
      "main",
      "openFile",
      ".sightline/project.toml",
      typeof line === "number" ? line : null,
    );

  async function reviewLoosenings(): Promise<void> {
    const { loosenings, version } = guardrails;
    const project = tab.project.id;
    const answer = await ask({
      title: t("loosen-title"),
      text: t("loosen-text"),
      detail: loosenings.map((phrase) => displayName(phraseText(phrase))).join("\n"),
      other: t("rules-open"),
      yes: t("loosen-accept"),
    });
    if (answer === "yes") await call("guard.accept_rules", { project, version });
    else if (answer === "other") await openRules(null);
  }
</script>

{#if guardrails.broken}
  {const { broken } = $derived(guardrails)}
  <Notice text={t("rules-broken", { error: errorMessage(broken) })}>
    {#if !guardrails.broken_in_main}
      <Button onclick={() => openRules(broken?.args.line)}>{t("rules-open")}</Button>
    {/if}
  </Notice>
{:else if guardrails.loosenings.length > 0}
  <Notice text={t("loosen-notice", { count: guardrails.loosenings.length })}>
    <Button onclick={reviewLoosenings}>{t("loosen-review")}</Button>
  </Notice>
{/if}
{#if subject.left_out.length > 0}
  <Notice text={t("link-left-out", { parts: subject.left_out.join(", ") })}>
    <Button onclick={() => call("chat.dismiss_left_out", { thread: tab.id })}>
      {t("dismiss")}
    </Button>
  </Notice>
{/if}
{#if missingSandbox}
  <p class="dim"><BoxDashed /><span class="selectable">{missingSandbox}</span></p>
{/if}
{#if bypass.mode || bypass.files.length > 0}
  <p class="dim">
    <ShieldOff color="var(--warning)" />
    <span>
      {#if bypass.mode}{t("bypass-mode", { agent, mode: bypass.mode })}{/if}
      {#if bypass.files.length > 0}{t("bypass-files", {
          agent,
          files: displayName(bypass.files.join(", ")),
        })}{/if}
    </span>
  </p>
{/if}

<style>
  p {
    --icon: 13px;
    display: flex;
    flex: none;
    gap: 7px;
    padding: 5px 12px;
    border-bottom: 1px solid var(--line);
    font-size: calc(var(--size) - 1px);
    overflow-wrap: anywhere;
  }
  p > :global(svg) {
    margin-top: 2px;
  }
</style>
