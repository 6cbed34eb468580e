<!-- Warns of tabs that had to be closed, and of stored data that was damaged. -->
<script lang="ts">
  import { call, type Warning } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import Notice from "../../kit/Notice.svelte";
  import { titleOf } from "../../model/thread-status";
  import { trust } from "../../model/trust.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import { locateProject } from "../../widgets/threads/tab-actions";

  function textOf({ error, threads }: Warning): string {
    const closed =
      threads[0] && t("tabs-closed", { count: threads.length, title: titleOf(threads[0]) });
    return [closed, errorMessage(error)].filter(Boolean).join("\n");
  }
</script>

<div>
  {#each workspace.current.warnings as warning (warning.id)}
    {const { id, threads, missing } = $derived(warning)}
    <Notice text={textOf(warning)}>
      {#if threads[0]}
        {const { project } = $derived(threads[0])}
        <Button onclick={() => trust.runTrusted(project, () => call("warning.reopen", { id }))}>
          {t("reopen")}
        </Button>
      {/if}
      {#if missing}<Button onclick={() => locateProject(missing)}>{t("locate")}</Button>{/if}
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
