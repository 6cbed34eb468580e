<!-- The hidden block that goes or went with a message, exactly as the agent gets it. -->
<script lang="ts">
  import { CheckCheck, ShieldOff } from "@lucide/svelte";
  import { displayName, displayText } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";

  interface Props {
    block: string | null;
    unchanged: string | null;
    withheld: string[];
  }
  const { block, unchanged, withheld }: Props = $props();
</script>

<div>
  {#each withheld as name, index (index)}
    <p><ShieldOff color="var(--warning)" />{t("view-withheld", { name: displayName(name) })}</p>
  {/each}
  {#if block}<pre class="verbatim selectable">{displayText(block)}</pre>{/if}
  {#if unchanged}
    <p class="dim"><CheckCheck />{t("view-unchanged")}</p>
    <pre class="verbatim selectable dim">{displayText(unchanged)}</pre>
  {/if}
  {#if !block && !unchanged}<p class="dim">{t("view-nothing")}</p>{/if}
</div>

<style>
  div {
    display: grid;
    gap: 8px;
  }
  p {
    display: flex;
    gap: 7px;
    overflow-wrap: anywhere;
  }
  p > :global(svg) {
    margin-top: 2px;
  }
  pre {
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
