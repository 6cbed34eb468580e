<script lang="ts">
  import { untrack } from "svelte";
  import { call, type Losses, type Worktree } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";
  import { isBusy } from "../../model/chat.svelte";
  import { gitWork } from "../../model/git-work.svelte";
  import { Loaded } from "../../model/loaded.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import GitDialog from "./GitDialog.svelte";
  import Names from "./Names.svelte";

  const { worktree }: { worktree: Worktree } = $props();

  const { branch, project, main, folder } = $derived(worktree);
  let attempts = $state(0);
  const losses = new Loaded(async () => {
    const [id] = [project.id, attempts];
    // It reads the open chats, and their closing must not ask about a worktree that is going.
    await untrack(() => workspace.written());
    return call("worktree.plan_remove", { project: id });
  });
  const running = $derived(
    workspace.current.tabs.some(
      (it) => it.project.id === project.id && (isBusy(it.activity) || it.place !== "chat"),
    ),
  );
  const loses = (it: Losses): boolean =>
    [it.uncommitted, it.unsaved, it.stranded, it.ignored].some((names) => names.length > 0);

  async function remove({ version }: Losses): Promise<void> {
    const removed = await gitWork.run(async (job) => {
      // The window goes on asking about the project in front, so that mustn't be the one that goes.
      if (workspace.current.project?.id === project.id) {
        await call("project.open", { path: main.path });
        await workspace.refresh();
      }
      await call("worktree.remove", { project: project.id, job, version });
    });
    if (removed) gitWork.open(null);
    else attempts++;
  }
</script>

<GitDialog title={t("worktree-remove-title", { branch })} problem={losses.problem} done={false}>
  <p class="dim verbatim selectable">
    {t("worktree-remove-text", { folder: readable(folder), main: readable(main.name) })}
  </p>
  {#if running}<p>{t("worktree-remove-running")}</p>{/if}
  {#if losses.value}
    {const { uncommitted, unsaved, stranded, ignored, unmerged } = $derived(losses.value)}
    <Names heading={t("losses-uncommitted")} names={uncommitted} />
    <Names heading={t("losses-unsaved")} names={unsaved} />
    <Names heading={t("losses-stranded")} names={stranded} />
    <Names heading={t("losses-ignored")} names={ignored} />
    <Names heading={t("losses-unmerged", { branch })} names={unmerged} />
    {#if !loses(losses.value) && unmerged.length === 0}<p>{t("losses-none")}</p>{/if}
  {:else if !losses.problem}
    <p class="dim">{t("loading")}</p>
  {/if}
  {#snippet actions()}
    {#if losses.value}
      {const seen = $derived(losses.value)}
      <Button look={loses(seen) ? "danger" : "primary"} onclick={() => remove(seen)}>
        {loses(seen) ? t("worktree-remove-anyway") : t("worktree-remove-yes")}
      </Button>
    {/if}
  {/snippet}
</GitDialog>
