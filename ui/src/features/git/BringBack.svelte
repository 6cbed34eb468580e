<!-- A worktree's commits go to the main checkout, or to the remote. -->
<script lang="ts">
  import { call, type Merged, type Worktree } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/words";
  import { gitWork } from "../../model/git-work.svelte";
  import { Loaded } from "../../model/loaded.svelte";
  import { windows } from "../../model/windows.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import GitDialog from "./GitDialog.svelte";
  import Names from "./Names.svelte";

  const { worktree, merges }: { worktree: Worktree; merges: boolean } = $props();

  const project = $derived(worktree.project.id);
  const repository = new Loaded(() => call("git.repository", { project }));
  const losses = new Loaded(() => call("worktree.plan_remove", { project }));
  const args = $derived({
    branch: workspace.files?.git.branch ?? worktree.branch,
    into: repository.value?.main_branch ?? worktree.base,
    remote: repository.value?.remote ?? "",
  });
  let merged: Merged | null = $state.raw(null);
  let done = $state(false);
  const conflicts = $derived.by(() => merged?.conflicts ?? []);
  const address = $derived(
    done && !merges ? gitWork.output.match(/https:\/\/\S+/g)?.at(-1) : undefined,
  );

  async function merge(): Promise<void> {
    done = await gitWork.run(
      async (job) => (merged = await call("worktree.merge", { project, job })),
    );
  }

  async function publish(pull_request: boolean): Promise<void> {
    done = await gitWork.run((job) => call("worktree.publish", { project, job, pull_request }));
  }

  async function handOver(): Promise<void> {
    const files = conflicts.map((it) => `- ${JSON.stringify(it)}`).join("\n");
    const text = merged?.markers
      ? t("merge-markers-request", { ...args, files })
      : t("merge-request", { ...args, files });
    const thread = await call("chat.ensure", { project });
    gitWork.open(null);
    await windows.ask("chats", "addToDraft", thread, text);
    await windows.raise("chats");
  }
</script>

<GitDialog
  title={merges ? t("merge-title", args) : t("publish-title", args)}
  problem={repository.problem}
  {done}
>
  {#if conflicts.length > 0}
    {const counted = $derived({ ...args, count: conflicts.length })}
    <Names
      heading={merged?.markers ? t("merge-markers", counted) : t("merge-conflicts", counted)}
      names={conflicts}
    />
  {:else if done}
    <p>{merges ? t("merge-done", args) : t("publish-done", args)}</p>
  {:else}
    <p class="dim">
      {merges
        ? t("merge-text", args)
        : args.remote
          ? t("publish-text", args)
          : t("error-no-remote")}
    </p>
    <Names heading={t("worktree-left-behind")} names={losses.value?.uncommitted ?? []} />
  {/if}
  {#snippet actions()}
    {#if conflicts.length > 0}
      <Button look="primary" onclick={handOver}>{t("merge-hand-over")}</Button>
    {:else if address}
      <Button onclick={() => workspace.files?.links.follow(address, "")}>{t("link-open")}</Button>
    {:else if !done}
      {#if losses.value?.uncommitted.length}
        <Button onclick={() => gitWork.open({ type: "commit", project: worktree.project })}>
          {t("commit-open")}
        </Button>
      {/if}
      {#if merges}
        <Button look="primary" onclick={merge}>{t("merge")}</Button>
      {:else if args.remote}
        {const gh = $derived(repository.value?.has_gh)}
        <Button look={gh ? "plain" : "primary"} onclick={() => publish(false)}>{t("push")}</Button>
        {#if gh}<Button look="primary" onclick={() => publish(true)}>
            {t("push-and-request")}
          </Button>{/if}
      {/if}
    {/if}
  {/snippet}
</GitDialog>
