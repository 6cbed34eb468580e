<!-- Tabs that had to be closed, and stored data that was damaged. -->
<script lang="ts">
  import { call, type Warning } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Notice from "../../kit/Notice.svelte";
  import { describe, t } from "../../kit/words";
  import { locate } from "../../model/tabs";
  import { trust } from "../../model/trust.svelte";
  import { titleOf, workspace } from "../../model/workspace.svelte";

  function textOf({ problem, threads }: Warning): string {
    const closed =
      threads[0] && t("tabs-closed", { count: threads.length, title: titleOf(threads[0]) });
    return [closed, describe(problem)].filter(Boolean).join("\n");
  }
</script>

<div>
  {#each workspace.current.warnings as warning (warning.id)}
    {const { id, threads, missing } = $derived(warning)}
    <Notice text={textOf(warning)}>
      {#if threads[0]}
        {const { project } = $derived(threads[0])}
        <Button onclick={() => trust.before(project, () => call("warning.reopen", { id }))}>
          {t("reopen")}
        </Button>
      {/if}
      {#if missing}<Button onclick={() => locate(missing)}>{t("locate")}</Button>{/if}
      <Button onclick={() => call("warning.dismiss", { id })}>{t("dismiss")}</Button>
    </Notice>
  {/each}
</div>

<style>
  div {
    flex: none;
    max-height: 40vh;
    overflow-y: auto;
  }
</style>
