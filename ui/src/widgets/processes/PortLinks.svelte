<!-- The ports that a process listens on, each of which opens in the browser. -->
<script lang="ts">
  import { ArrowUpRight } from "@lucide/svelte";
  import { call } from "../../ipc";
  import { t } from "../../kit/i18n";

  const { ports }: { ports: number[] } = $props();
</script>

{#each ports as port (port)}
  {const address = $derived(`http://localhost:${port}`)}
  {const label = $derived(t("process-open-port", { address }))}
  <button
    aria-label={label}
    title={label}
    onclick={() => call("link.open_in_browser", { address })}
  >
    <span><code>:{port}</code><ArrowUpRight /></span>
  </button>
{/each}

<style>
  button {
    --icon: calc(var(--size) - 1px);
    display: grid;
    flex: none;
    place-items: center;
    height: var(--control);
    padding: 0 2px;
    border-radius: var(--radius);
  }
  span {
    display: flex;
    align-items: center;
    gap: 1px;
    padding: 1px 4px 1px 5px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--raised);
    color: var(--accent);
  }
  code {
    line-height: 1.4;
  }
  @media (hover: hover) {
    button:hover span {
      border-color: var(--accent);
    }
  }
</style>
