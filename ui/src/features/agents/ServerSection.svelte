<!-- The part of a page that checks the MCP servers and lists them. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { call, type ServerStatus } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import { agents } from "../../model/agents.svelte";
  import { Query } from "../../model/query.svelte";
  import { serverSignIns } from "../../model/server-sign-ins.svelte";
  import ServerRow from "./ServerRow.svelte";

  const { hidesIfEmpty = false }: { hidesIfEmpty?: boolean } = $props();

  const check = new Query(async () => {
    const { version } = serverSignIns;
    return { version, statuses: await call("mcp.check", {}) };
  });
  // The names come at once, so a slow server doesn't keep the user from signing in to another.
  const names = $derived(
    check.value?.statuses.map(({ name }) => name) ?? Object.keys(serverSignIns.states),
  );

  onMount(() => void serverSignIns.refresh());

  function statusOf(name: string): ServerStatus | undefined {
    const status = check.value?.statuses.find((status) => status.name === name);
    // A sign-in since the check may have mended the error.
    return status?.error && check.value?.version !== serverSignIns.version ? undefined : status;
  }
</script>

{#if names.length > 0 || !hidesIfEmpty}
  <h3>{t("servers")}</h3>
  {#if check.errorText}
    <p class="verbatim selectable" role="alert">{check.errorText}</p>
  {:else if names.length > 0}
    <ul role="list" aria-label={t("servers")}>
      {#each names as name (name)}
        <ServerRow {name} status={statusOf(name)} />
      {/each}
    </ul>
  {/if}
  {#if check.value || names.length > 0}
    <p class="dim verbatim selectable">
      {t("servers-text", {
        count: names.length,
        file: displayName(agents.survey?.settings_file ?? ""),
      })}
    </p>
  {/if}
{/if}
