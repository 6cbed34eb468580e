<!--
  The pages that are about the app, and so need no project. Settings and Help load on first use.
-->
<script lang="ts">
  import { deferred } from "./deferred.svelte";

  const { type, onclose }: { type: string; onclose: () => void } = $props();
</script>

{#if type === "settings"}
  {#await import("../features/settings/SettingsPage.svelte") then { default: SettingsPage }}
    <SettingsPage {onclose} />
  {/await}
{:else if type === "help"}
  {#await import("./HelpPage.svelte") then { default: HelpPage }}
    <HelpPage {onclose} />
  {/await}
{:else if deferred.parts}
  <deferred.parts.ModelsPage {onclose} />
{/if}
