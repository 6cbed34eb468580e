<!-- Lists what a sandbox allows beyond the project, with a button to revoke what the user has granted. -->
<script lang="ts">
  import { X } from "@lucide/svelte";
  import { call, type SandboxState, type ThreadSummary } from "../../ipc";
  import { singleClick } from "../../kit/clicks";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { agents } from "../../model/agents.svelte";
  import SandboxRow from "./SandboxRow.svelte";

  const { tab, allowed }: { tab: ThreadSummary; allowed: SandboxState["allowed"] } = $props();

  const chosen = $derived(allowed.filter(({ source }) => source !== "agent"));
  const needed = $derived(allowed.filter(({ source }) => source === "agent"));
  const needsTitle = $derived(t("sandbox-needs", { agent: agents.nameOf(tab.agent) }));
</script>

<div class="allowed">
  <div>
    <h3>{t("sandbox-allowed")}</h3>
    <p class="dim">{t("sandbox-allowed-text")}</p>
  </div>
  {#if chosen.length > 0}
    <ul role="list" aria-label={t("sandbox-allowed")}>
      {#each chosen as { kind, target, source, grant }, index (grant ?? `at ${index}`)}
        <SandboxRow {kind} {target} remarks={[t("sandbox-source", { source })]}>
          {#if grant !== null}
            <IconButton
              icon={X}
              label={t("grant-revoke", { pattern: displayName(target) })}
              small
              onclick={singleClick(() => call("grant.revoke", { grant }))}
            />
          {/if}
        </SandboxRow>
      {/each}
    </ul>
  {/if}
  {#if needed.length > 0}
    <details>
      <summary class="dim">{needsTitle}</summary>
      <ul role="list" aria-label={needsTitle}>
        {#each needed as { kind, target }, index (index)}<SandboxRow {kind} {target} />{/each}
      </ul>
    </details>
  {/if}
</div>

<style>
  .allowed {
    display: grid;
    gap: 6px;
  }
  summary {
    padding: calc((var(--row) - 1.45em) / 2) 0;
    border-radius: var(--radius);
  }
</style>
