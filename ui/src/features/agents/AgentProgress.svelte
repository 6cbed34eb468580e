<!-- The progress of an agent's install, check or sign-in. -->
<script lang="ts">
  import { ExternalLink } from "@lucide/svelte";
  import { call, type Work } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import Spinner from "../../kit/Spinner.svelte";

  const { work }: { work: Work } = $props();

  const count = $derived.by(() => {
    if (work.type === "node") return work.percent;
    return work.type === "packages" ? work.fetched : 0;
  });
</script>

<p class="dim line"><Spinner />{t("agent-work", { work: work.type, count })}</p>
{#if work.type === "signing-in" && work.page?.address}
  {const address = $derived(work.page.address)}
  <div>
    <p class="verbatim selectable">{work.page.message}</p>
    <code class="verbatim selectable dim">{displayName(address)}</code>
    <Button icon={ExternalLink} onclick={() => call("link.open_in_browser", { address })}>
      {t("link-open")}
    </Button>
  </div>
{/if}

<style>
  .line {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  div {
    display: grid;
    justify-items: start;
    gap: 6px;
    margin-top: 6px;
  }
</style>
