<!-- Shows what removing a worktree would lose, and removes it. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { call, type Losses, type Worktree } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import { t } from "../../kit/i18n";
  import { gitJob } from "../../model/git-job.svelte";
  import { isAlive, processes } from "../../model/processes/processes.svelte";
  import { Query } from "../../model/query.svelte";
  import { isBusy } from "../../model/thread-status";
  import { workspace } from "../../model/workspace.svelte";
  import { nameOf } from "../../widgets/processes/process-text";
  import GitDialog from "./GitDialog.svelte";
  import NameList from "./NameList.svelte";

  const { worktree }: { worktree: Worktree } = $props();

  const { branch, project, main, folder } = $derived(worktree);
  let attempts = $state(0);
  const losses = new Query(async () => {
    dependOn(attempts);
    const { id } = project;
    // Flushing reads the open chats. Untracked, their closing doesn't query a worktree that is
    // going.
    await untrack(() => workspace.flush());
    return call("worktree.plan_remove", { project: id });
  });
  const hasRunningTabs = $derived(
    workspace.current.tabs.some(
      (tab) => tab.project.id === project.id && (isBusy(tab.activity) || tab.place !== "chat"),
    ),
  );
  const runningCommands = $derived(
    processes.all
      .filter((process) => process.project === project.id && isAlive(process))
      .map(nameOf),
  );
  const losesWork = (plan: Losses): boolean =>
    [plan.uncommitted, plan.unsaved, plan.stranded, plan.ignored].some((names) => names.length > 0);

  async function remove({ version }: Losses): Promise<void> {
    const removed = await gitJob.run(async (job) => {
      // The window keeps querying the active project, so another one must be active before the
      // removal.
      if (workspace.current.project?.id === project.id) {
        await call("project.open", { path: main.path });
        await workspace.refresh();
      }
      await call("worktree.remove", { project: project.id, job, version });
    });
    if (removed) gitJob.open(null);
    else attempts++;
  }
</script>

<GitDialog title={t("worktree-remove-title", { branch })} errorText={losses.errorText} done={false}>
  <p class="dim verbatim selectable">
    {t("worktree-remove-text", { folder: displayName(folder), main: displayName(main.name) })}
  </p>
  {#if hasRunningTabs}<p>{t("worktree-remove-running")}</p>{/if}
  <NameList heading={t("worktree-remove-processes")} names={runningCommands} />
  {#if losses.value}
    {const { uncommitted, unsaved, stranded, ignored, unmerged } = $derived(losses.value)}
    <NameList heading={t("losses-uncommitted")} names={uncommitted} />
    <NameList heading={t("losses-unsaved")} names={unsaved} />
    <NameList heading={t("losses-stranded")} names={stranded} />
    <NameList heading={t("losses-ignored")} names={ignored} />
    <NameList heading={t("losses-unmerged", { branch })} names={unmerged} />
    {#if !losesWork(losses.value) && unmerged.length === 0}<p>{t("losses-none")}</p>{/if}
  {:else if !losses.errorText}
    <p class="dim">{t("loading")}</p>
  {/if}
  {#snippet actions()}
    {#if losses.value}
      {const shownLosses = $derived(losses.value)}
      <Button
        look={losesWork(shownLosses) ? "danger" : "primary"}
        onclick={() => remove(shownLosses)}
      >
        {losesWork(shownLosses) ? t("worktree-remove-anyway") : t("worktree-remove-yes")}
      </Button>
    {/if}
  {/snippet}
</GitDialog>
