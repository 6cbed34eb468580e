<!-- Lists, in full, the hooks, servers and settings in a project that agents would act on. -->
<script lang="ts">
  import type { Finding } from "../../ipc";
  import { displayName, displayText } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import { agents } from "../../model/agents.svelte";

  const { findings }: { findings: Finding[] } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<ul role="list" aria-label={t("trust-findings")} tabindex="0">
  {#each findings as { kind, agent, file, key, text, cut }, index (index)}
    <li>
      <p class="verbatim">
        <strong>{t("trust-kind", { kind, agent: agents.nameOf(agent) })}</strong>
        <code class="dim selectable">{displayName([file, key].filter(Boolean).join(" · "))}</code>
      </p>
      <pre class="verbatim selectable">{displayText(text)}</pre>
      {#if cut}<p class="dim">{t("trust-cut")}</p>{/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    padding: 0;
    overflow-y: auto;
    background: var(--sunken);
  }
  li {
    display: grid;
    gap: 2px;
    padding: 8px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  strong {
    margin-right: 4px;
    font-weight: 600;
  }
</style>
