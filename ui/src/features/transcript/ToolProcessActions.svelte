<!-- The buttons under a tool call: for the process that it left, or to move it to the background. -->
<script lang="ts">
  import { CircleStop, Layers2, ScrollText } from "@lucide/svelte";
  import { call, type ProcessInfo } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { singleClick } from "../../kit/clicks";
  import { t } from "../../kit/i18n";
  import { pages } from "../../model/pages.svelte";
  import { palette } from "../../widgets/palette.svelte";
  import PortLinks from "../../widgets/processes/PortLinks.svelte";

  /** Without `process`, the call is a running command that can be moved. */
  const { callId, process }: { callId: string; process: ProcessInfo | undefined } = $props();

  /** A command that is quicker than this never shows the offer. */
  const OFFER_AFTER_MS = 2000;
  let hasRunLong = $state(false);
  let element: HTMLElement | undefined = $state();

  $effect(() => {
    const timer = setTimeout(() => (hasRunLong = true), OFFER_AFTER_MS);
    return () => clearTimeout(timer);
  });

  const move = (): Promise<null> => call("process.move_to_background", { call: callId });

  palette.register(
    () =>
      !process &&
      element?.closest("[inert]") === null && [
        { label: t("process-move"), icon: Layers2, run: move },
      ],
  );
</script>

{#if process}
  {const { id, ports, state } = $derived(process)}
  <div>
    <Button
      look="quiet"
      icon={ScrollText}
      onclick={singleClick(() => pages.show({ type: "process", process: id }))}
    >
      {t("process-show-log")}
    </Button>
    {#if state.type === "running"}
      <Button
        look="quiet"
        icon={CircleStop}
        onclick={singleClick(() => call("process.stop", { process: id }))}
      >
        {t("process-stop-this")}
      </Button>
    {/if}
    <PortLinks {ports} />
  </div>
{:else if hasRunLong}
  <div bind:this={element}>
    <Button look="quiet" icon={Layers2} onclick={singleClick(move)}>{t("process-move")}</Button>
  </div>
{/if}

<style>
  div {
    --control: var(--row);
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: 2px;
    padding-left: calc(var(--icon) - 2px);
  }
</style>
