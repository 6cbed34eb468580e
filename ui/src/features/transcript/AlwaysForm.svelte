<!-- What Always allow would cover, to be read and edited before it is given. -->
<script lang="ts">
  import type { Decision, ThreadId, Verdict } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { handleKey } from "../../kit/keys";
  import { t } from "../../kit/words";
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
  const give = (whole_project: boolean) => (event: MouseEvent) =>
    event.detail <= 1 && decide({ type: "always", patterns, whole_project });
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
{#if !verdict.production}<Button onclick={give(true)}>{t("always-project")}</Button>{/if}
<Button look="primary" onclick={give(false)}>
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
