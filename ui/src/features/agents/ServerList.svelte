<!-- A list of MCP servers, each with its status and its sign-in. -->
<script lang="ts">
  import type { ServerStatus } from "../../ipc";
  import { dependOn } from "../../kit/depend-on";
  import { t } from "../../kit/i18n";
  import { serverSignIns } from "../../model/server-sign-ins.svelte";
  import ServerRow from "./ServerRow.svelte";

  const { servers }: { servers: ServerStatus[] } = $props();

  // No event tells of a sign-in from before this window loaded, or of a change to the settings.
  $effect(() => {
    dependOn(servers);
    void serverSignIns.refresh();
  });
</script>

<ul role="list" aria-label={t("servers")}>
  {#each servers as server (server.name)}<ServerRow name={server.name} status={server} />{/each}
</ul>
