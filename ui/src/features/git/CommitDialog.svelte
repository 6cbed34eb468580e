<!-- Commits the chosen files with a message. -->
<script lang="ts" module>
  /** The typed message of each project, which outlives the dialog until it is committed. */
  const drafts: Record<number, string | undefined> = {};
</script>

<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteMap } from "svelte/reactivity";
  import { call, type CommitFile, type Project } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import CheckboxRow from "../../kit/CheckboxRow.svelte";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";
  import PagedList from "../../kit/PagedList.svelte";
  import { gitJob } from "../../model/git-job.svelte";
  import { Query } from "../../model/query.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import ChangedFileLine from "../../widgets/changes/ChangedFileLine.svelte";
  import GitDialog from "./GitDialog.svelte";

  const { project }: { project: Project } = $props();

  const plan = new Query(() => call("git.plan_commit", { project: project.id }));
  /** The files to list. Doubtful ones come first, since only the start of a long list shows. */
  const files = $derived(
    plan.value?.files.toSorted((a, b) => Number(!a.doubt) - Number(!b.doubt)) ?? [],
  );
  const concludes = $derived(plan.value?.concludes ?? false);
  /** The user's own choices, by path. Any other file is ticked unless it is doubtful. */
  const ticks = new SvelteMap<string, boolean>();
  const isTicked = ({ file, doubt }: CommitFile): boolean => ticks.get(file.path) ?? !doubt;
  const paths = $derived(files.filter(isTicked).map((item) => item.file.path));
  const allTicked = $derived(
    paths.length > 0 && files.every((item) => item.doubt || isTicked(item)),
  );
  const branch = $derived(workspace.files?.git.branch);
  let message = $state(untrack(initialMessage));
  let done = $state(false);
  const ready = $derived((paths.length > 0 || concludes) && message.trim() !== "");

  function initialMessage(): string {
    const chatTitle = workspace.activeTab?.place === "chat" ? workspace.activeTab.title : null;
    return drafts[project.id] ?? chatTitle ?? "";
  }

  function setMessage(text: string): void {
    message = text;
    drafts[project.id] = text;
  }

  async function commit(): Promise<void> {
    if (!ready) return;
    done = await gitJob.run(
      (job) => call("git.commit", { project: project.id, job, paths, message }),
      { project: project.id, job: { type: "commit" } },
    );
    if (done) drafts[project.id] = undefined;
  }

  /** Ticks or unticks all files, except that a doubtful file is only ever ticked by itself. */
  function tickAll(ticked: boolean): void {
    for (const { file, doubt } of files) if (!ticked || !doubt) ticks.set(file.path, ticked);
  }
</script>

<GitDialog
  title={branch ? t("commit-title-on", { branch }) : t("commit")}
  errorText={plan.errorText}
  {done}
>
  {#if done}
    <p>{t("commit-done", { count: paths.length })}</p>
  {:else}
    <label class="labelled">
      {t("commit-message")}
      <textarea
        class="field"
        rows="3"
        readonly={gitJob.running}
        bind:value={() => message, setMessage}
        onkeydown={(event) => handleKey(event, { "Mod+Enter": commit })}></textarea>
    </label>
    {#if concludes}<p class="dim">{t("commit-concludes")}</p>{/if}
    {#if files.length > 0}
      <div class="all">
        <CheckboxRow disabled={gitJob.running} bind:checked={() => allTicked, tickAll}>
          {t("files-chosen", { count: paths.length, of: files.length })}
        </CheckboxRow>
      </div>
      <PagedList label={t("changed-files")} items={files}>
        {#snippet row(item)}
          {const { file, doubt } = $derived(item)}
          <CheckboxRow
            label={displayName(file.path)}
            disabled={gitJob.running}
            bind:checked={() => isTicked(item), (ticked) => ticks.set(file.path, ticked)}
          >
            <ChangedFileLine {file} />
          </CheckboxRow>
          {#if doubt}<small class="doubt">{t("commit-doubt", { doubt })}</small>{/if}
        {/snippet}
      </PagedList>
    {:else if !plan.errorText && !concludes}
      <p class="dim">
        {plan.value ? t("changes-empty-text", { breadth: "uncommitted" }) : t("loading")}
      </p>
    {/if}
  {/if}
  {#snippet actions()}
    {#if !done}<Button look="primary" disabled={!ready} onclick={commit}>{t("commit")}</Button>{/if}
  {/snippet}
</GitDialog>

<style>
  label,
  .all {
    flex: none;
  }
  .doubt {
    display: block;
    padding: 0 8px 6px 30px;
    color: var(--warning);
  }
  .all {
    margin: -4px 5px -10px;
  }
</style>
