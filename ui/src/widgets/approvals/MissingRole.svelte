<!-- The footer of a card whose request a rule has refused, because the user lacks a role. -->
<script lang="ts">
  import { CornerDownRight } from "@lucide/svelte";
  import type { ThreadId, Verdict } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName, displayText } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import { windows } from "../../model/windows.svelte";

  interface Props {
    thread: ThreadId;
    verdict: Verdict;
    agent: string;
    onclose: () => void;
  }
  const { thread, verdict, agent, onclose }: Props = $props();

  const { missing_roles, alternatives } = $derived(verdict);
</script>

<div class="words">
  <p class="verbatim">
    {t("role-missing", {
      count: missing_roles.length,
      roles: displayName(missing_roles.join(", ")),
      agent,
    })}
  </p>
  {#if alternatives.length > 0}
    <ul role="list" aria-label={t("role-alternatives")}>
      {#each alternatives as { action, prompt }, index (index)}
        <li>
          <button
            class="row"
            onclick={() => windows.request("chats", "addToDraft", thread, prompt)}
          >
            <CornerDownRight color="var(--accent)" />
            <span class="verbatim">
              <strong>{displayName(action)}</strong>
              {displayText(prompt)}
            </span>
          </button>
        </li>
      {/each}
    </ul>
  {/if}
</div>
<p>{t("role-local")}</p>
<Button onclick={onclose}>{t("close-card")}</Button>

<style>
  .words,
  ul {
    display: grid;
    gap: 6px;
    width: 100%;
    padding: 0;
    list-style: none;
  }
  .row {
    height: auto;
    min-height: var(--control);
    padding-block: 4px;
    border: 1px solid var(--line);
  }
  strong {
    font-weight: 600;
  }
</style>
