<!-- Creates a worktree on a new branch, and runs a setup command in it. -->
<script lang="ts">
  import { call, type Project, type ThreadId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";
  import { gitJob } from "../../model/git-job.svelte";
  import { Query } from "../../model/query.svelte";
  import { windows } from "../../model/windows.svelte";
  import GitDialog from "./GitDialog.svelte";

  const { project, thread }: { project: Project; thread: ThreadId | null } = $props();

  const repository = new Query(() => call("git.repository", { project: project.id }));
  const branches = $derived(repository.value?.branches ?? []);
  let base = $derived(
    branches.find((name) => name === repository.value?.main_branch) ?? branches[0] ?? "",
  );
  let setup = $derived(repository.value?.setup ?? "");
  let branch = $derived.by(() => {
    for (let number = 1; ; number++)
      if (!branches.includes(`chat-${number}`)) return `chat-${number}`;
  });
  /**
   * Whether the worktree exists although its setup failed. The dialog then stays for the output.
   */
  const done = $derived(gitJob.errorCode === "setup-failed");
  const errorText = $derived(
    repository.value !== undefined && branches.length === 0
      ? t("worktree-impossible")
      : repository.errorText,
  );

  async function create(): Promise<void> {
    await windows.request("chats", "flush");
    const created = await gitJob.run(
      (job) =>
        call("worktree.add", { project: project.id, job, new: { base, branch, setup }, thread }),
      { project: project.id, job: { type: "add", base } },
    );
    if (created) gitJob.open(null);
  }

  const onkeydown = (event: KeyboardEvent): boolean => handleKey(event, { Enter: create });
</script>

<GitDialog title={t("worktree-new-title")} {errorText} {done}>
  {#if !done}<p class="dim">{t("worktree-new-text")}</p>{/if}
  {#if branches.length > 0 && !done}
    <label class="labelled">
      {t("worktree-base")}
      <select class="field" disabled={gitJob.running} bind:value={base}>
        {#each branches as name, index (index)}<option>{name}</option>{/each}
      </select>
    </label>
    <label class="labelled">
      {t("worktree-branch")}
      <input
        class="field"
        spellcheck="false"
        autocapitalize="off"
        readonly={gitJob.running}
        bind:value={branch}
        {onkeydown}
      />
    </label>
    <label class="labelled">
      {t("worktree-setup")}
      <input
        class="field command"
        spellcheck="false"
        autocapitalize="off"
        placeholder={t("worktree-setup-example")}
        readonly={gitJob.running}
        bind:value={setup}
        {onkeydown}
      />
    </label>
    <small class="dim">{t("worktree-setup-text")}</small>
  {/if}
  {#snippet actions()}
    {#if !done}
      <Button look="primary" disabled={branches.length === 0} onclick={create}>
        {setup.trim() ? t("worktree-create-and-run") : t("create")}
      </Button>
    {/if}
  {/snippet}
</GitDialog>

<style>
  .command {
    font: var(--size-code) var(--mono);
  }
</style>
