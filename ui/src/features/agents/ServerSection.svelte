<!-- The part of a page that checks the MCP servers and lists them. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { call } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import { t } from "../../kit/i18n";
  import { agents } from "../../model/agents.svelte";
  import { Query } from "../../model/query.svelte";
  import { serverSignIns } from "../../model/server-sign-ins.svelte";
  import ServerRow from "./ServerRow.svelte";

  const { hidesIfEmpty = false }: { hidesIfEmpty?: boolean } = $props();

  const statuses = new Query(() => {
    dependOn(serverSignIns.version);
    return call("mcp.check", {});
  });
  // The names come at once, so a slow server doesn't keep the user from signing in to another.
  const names = $derived(
    statuses.value?.map(({ name }) => name) ?? Object.keys(serverSignIns.states),
  );

  onMount(() => void serverSignIns.refresh());
</script>

{#if names.length > 0 || !hidesIfEmpty}
  <h3>{t("servers")}</h3>
  {#if statuses.errorText}
    <p class="verbatim selectable" role="alert">{statuses.errorText}</p>
  {:else if names.length > 0}
    <ul role="list" aria-label={t("servers")}>
      {#each names as name (name)}
        <ServerRow {name} status={statuses.value?.find((status) => status.name === name)} />
      {/each}
    </ul>
  {/if}
  {#if statuses.value || names.length > 0}
    <p class="dim verbatim selectable">
      {t("servers-text", {
        count: names.length,
        file: displayName(agents.survey?.settings_file ?? ""),
      })}
    </p>
  {/if}
{/if}
