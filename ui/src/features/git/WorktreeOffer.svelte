<!-- Offers a worktree in a blank chat, while another chat is at work in the same folder. -->
<script lang="ts">
  import { GitFork } from "@lucide/svelte";
  import { call, type ThreadSummary } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";
  import { gitJob } from "../../model/git-job.svelte";
  import { Query } from "../../model/query.svelte";
  import { isBusy, titleOf } from "../../model/thread-status";
  import { workspace } from "../../model/workspace.svelte";

  const { tab }: { tab: ThreadSummary } = $props();

  const project = $derived(tab.project.id);
  const busyTab = $derived(
    workspace.current.tabs.find(
      (other) => other.project.id === project && other.id !== tab.id && isBusy(other.activity),
    ),
  );
  const folderInUse = $derived(busyTab !== undefined);
  const repository = new Query(async () =>
    folderInUse ? call("git.repository", { project }) : null,
  );
</script>

{#if busyTab && repository.value?.branches.length}
  <div role="note">
    <p class="verbatim">{t("worktree-offer", { title: titleOf(busyTab) })}</p>
    <Button
      icon={GitFork}
      onclick={() => gitJob.open({ type: "add", project: tab.project, thread: tab.id })}
    >
      {t("worktree-offer-yes")}
    </Button>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 8px;
    margin-bottom: 8px;
    padding: 8px 8px 8px 14px;
    border-radius: var(--radius-large);
    background: var(--selected);
  }
  p {
    flex: 1 1 240px;
  }
</style>
