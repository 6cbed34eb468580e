<!-- A list of MCP servers, each with its number of tools or its error. -->
<script lang="ts">
  import type { ServerStatus } from "../../ipc";
  import { t } from "../../kit/i18n";
  import StatusRow from "./StatusRow.svelte";

  const { servers }: { servers: ServerStatus[] } = $props();
</script>

<ul role="list" aria-label={t("servers")}>
  {#each servers as { name, tools, error } (name)}
    <StatusRow
      {name}
      status={error === null ? "good" : "bad"}
      statusText={error === null
        ? t("server-ready", { count: tools.length })
        : t("server-failed", { error })}
    />
  {/each}
</ul>
