<!-- How far an install, a check or a sign-in has got. -->
<script lang="ts">
  import { ExternalLink } from "@lucide/svelte";
  import { call, type Work } from "../../ipc";
  import Busy from "../../kit/Busy.svelte";
  import Button from "../../kit/Button.svelte";
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";

  const { work }: { work: Work } = $props();

  const count = $derived(
    work.type === "node" ? work.percent : work.type === "packages" ? work.fetched : 0,
  );
</script>

<p class="dim line"><Busy />{t("agent-work", { work: work.type, count })}</p>
{#if work.type === "signing-in" && work.page?.address}
  {const address = $derived(work.page.address)}
  <div>
    <p class="verbatim selectable">{work.page.message}</p>
    <code class="verbatim selectable dim">{readable(address)}</code>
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
