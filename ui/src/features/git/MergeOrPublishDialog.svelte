<!-- Merges a worktree's commits into the main checkout, or pushes them to the remote. -->
<script lang="ts">
  import { call, type Merged, type Worktree } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";
  import { gitJob } from "../../model/git-job.svelte";
  import { Query } from "../../model/query.svelte";
  import { windows } from "../../model/windows.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import { followWebLink } from "../../widgets/file-links";
  import GitDialog from "./GitDialog.svelte";
  import NameList from "./NameList.svelte";

  const { worktree, isMerge }: { worktree: Worktree; isMerge: boolean } = $props();

  const project = $derived(worktree.project.id);
  const repository = new Query(() => call("git.repository", { project }));
  const losses = new Query(() => call("worktree.plan_remove", { project }));
  const messageArgs = $derived({
    branch: workspace.files?.git.branch ?? worktree.branch,
    into: repository.value?.main_branch ?? worktree.base,
    remote: repository.value?.remote ?? "",
  });
  let merged: Merged | null = $state.raw(null);
  let done = $state(false);
  const conflicts = $derived.by(() => merged?.conflicts ?? []);
  const pullRequestUrl = $derived(
    done && !isMerge ? gitJob.output.match(/https:\/\/\S+/g)?.at(-1) : undefined,
  );

  async function merge(): Promise<void> {
    done = await gitJob.run(
      async (job) => {
        merged = await call("worktree.merge", { project, job });
      },
      { project, job: { type: "merge" } },
    );
  }

  async function publish(pull_request: boolean): Promise<void> {
    done = await gitJob.run((job) => call("worktree.publish", { project, job, pull_request }), {
      project,
      job: { type: "publish" },
    });
  }

  /** Drafts a message that asks the agent to resolve the conflicts. */
  async function askAgentToResolve(): Promise<void> {
    const files = conflicts.map((path) => `- ${JSON.stringify(path)}`).join("\n");
    const text = merged?.markers
      ? t("merge-markers-request", { ...messageArgs, files })
      : t("merge-request", { ...messageArgs, files });
    const thread = await call("chat.ensure", { project });
    gitJob.open(null);
    await windows.request("chats", "addToDraft", thread, text);
    await windows.raise("chats");
  }
</script>

<GitDialog
  title={isMerge ? t("merge-title", messageArgs) : t("publish-title", messageArgs)}
  errorText={repository.errorText}
  {done}
>
  {#if conflicts.length > 0}
    {const counted = $derived({ ...messageArgs, count: conflicts.length })}
    <NameList
      heading={merged?.markers ? t("merge-markers", counted) : t("merge-conflicts", counted)}
      names={conflicts}
    />
  {:else if done}
    <p>{isMerge ? t("merge-done", messageArgs) : t("publish-done", messageArgs)}</p>
  {:else}
    <p class="dim">
      {isMerge
        ? t("merge-text", messageArgs)
        : messageArgs.remote
          ? t("publish-text", messageArgs)
          : t("error-no-remote")}
    </p>
    <NameList heading={t("worktree-left-behind")} names={losses.value?.uncommitted ?? []} />
  {/if}
  {#snippet actions()}
    {#if conflicts.length > 0}
      <Button look="primary" onclick={askAgentToResolve}>{t("merge-hand-over")}</Button>
    {:else if pullRequestUrl}
      <Button onclick={() => followWebLink(pullRequestUrl, "")}>{t("link-open")}</Button>
    {:else if !done}
      {#if losses.value?.uncommitted.length}
        <Button onclick={() => gitJob.open({ type: "commit", project: worktree.project })}>
          {t("commit-open")}
        </Button>
      {/if}
      {#if isMerge}
        <Button look="primary" onclick={merge}>{t("merge")}</Button>
      {:else if messageArgs.remote}
        {const hasGh = $derived(repository.value?.has_gh)}
        <Button look={hasGh ? "plain" : "primary"} onclick={() => publish(false)}>
          {t("push")}
        </Button>
        {#if hasGh}<Button look="primary" onclick={() => publish(true)}>
            {t("push-and-request")}
          </Button>{/if}
      {/if}
    {/if}
  {/snippet}
</GitDialog>
