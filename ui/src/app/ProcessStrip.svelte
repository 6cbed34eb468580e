<!-- The list of processes, which is loaded once there is one. -->
<script lang="ts">
  import type { ProjectId } from "../ipc";
  import { processes } from "../model/processes/processes.svelte";

  const { project, below }: { project: ProjectId; below?: boolean } = $props();
</script>

{#if processes.all.length > 0}
  {#await import("../features/processes/ProcessList.svelte") then { default: ProcessList }}
    <ProcessList {project} {below} />
  {/await}
{/if}
