<script lang="ts">
  import type { ServerStatus } from "../../ipc";
  import { t } from "../../kit/words";
  import StateRow from "./StateRow.svelte";

  const { servers }: { servers: ServerStatus[] } = $props();
</script>

<ul role="list" aria-label={t("servers")}>
  {#each servers as { name, tools, problem } (name)}
    <StateRow
      {name}
      state={problem === null ? "good" : "bad"}
      words={problem === null
        ? t("server-ready", { count: tools.length })
        : t("server-failed", { problem })}
    />
  {/each}
</ul>
