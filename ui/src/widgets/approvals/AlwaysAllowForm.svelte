<!--
  Shows the patterns that "Always allow" would cover, for the user to edit before granting them.
-->
<script lang="ts">
  import type { Decision, ThreadId, Verdict } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { singleClick } from "../../kit/clicks";
  import { t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";
  import { cardDrafts } from "../../model/card-drafts.svelte";

  interface Props {
    thread: ThreadId;
    position: number;
    verdict: Verdict;
    decide: (decision: Decision) => Promise<void>;
    oncancel: () => void;
  }
  const { thread, position, verdict, decide, oncancel }: Props = $props();

  const patterns = $derived(cardDrafts.get(thread, position, "patterns") ?? verdict.grants);
  const grant = (whole_project: boolean): ((event: MouseEvent) => void) =>
    singleClick(() => decide({ type: "always", patterns, whole_project }));
</script>

<div class="form">
  {#each patterns as pattern, index (index)}
    <input
      class="field"
      aria-label={t("always-pattern")}
      spellcheck="false"
      autocapitalize="off"
      bind:value={
        () => pattern,
        (typed) => cardDrafts.set(thread, position, "patterns", patterns.with(index, typed))
      }
      onkeydown={(event) => handleKey(event, { Escape: oncancel })}
    />
  {/each}
  <p class="dim">{t("always-text")}</p>
</div>
<Button onclick={oncancel}>{t("cancel")}</Button>
{#if !verdict.production}<Button onclick={grant(true)}>{t("always-project")}</Button>{/if}
<Button look="primary" onclick={grant(false)}>
  {verdict.production ? t("always-half-hour") : t("always-chat")}
</Button>

<style>
  .form {
    display: grid;
    gap: 6px;
    width: 100%;
  }
  input {
    font: var(--size-code) var(--mono);
  }
</style>
