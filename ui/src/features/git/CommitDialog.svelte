<script lang="ts" module>
  /** By project. A message that was typed outlasts its dialog, until it is committed. */
  const drafts: Record<number, string | undefined> = {};
</script>

<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteMap } from "svelte/reactivity";
  import { call, type CommitFile, type Project } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import FileLine from "../../kit/FileLine.svelte";
  import FirstFew from "../../kit/FirstFew.svelte";
  import { handleKey } from "../../kit/keys";
  import { readable } from "../../kit/readable";
  import Tick from "../../kit/Tick.svelte";
  import { t } from "../../kit/words";
  import { gitWork } from "../../model/git-work.svelte";
  import { Loaded } from "../../model/loaded.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import GitDialog from "./GitDialog.svelte";

  const { project }: { project: Project } = $props();

  const listed = new Loaded(() => call("git.plan_commit", { project: project.id }));
  /** Those in doubt come first, since only the start of a long list shows. */
  const files = $derived(
    listed.value?.files.toSorted((a, b) => Number(!a.doubt) - Number(!b.doubt)) ?? [],
  );
  const concludes = $derived(listed.value?.concludes ?? false);
  /** What the user has ticked or unticked. Any other file is ticked unless it is in doubt. */
  const ticks = new SvelteMap<string, boolean>();
  const isTicked = ({ file, doubt }: CommitFile): boolean => ticks.get(file.path) ?? !doubt;
  const paths = $derived(files.filter(isTicked).map((it) => it.file.path));
  const allTicked = $derived(paths.length > 0 && files.every((it) => it.doubt || isTicked(it)));
  const branch = $derived(workspace.files?.git.branch);
  let message = $state(
    untrack(
      () =>
        drafts[project.id] ??
        (workspace.front?.place === "chat" ? workspace.front.title : "") ??
        "",
    ),
  );
  let done = $state(false);
  const ready = $derived((paths.length > 0 || concludes) && message.trim() !== "");

  async function commit(): Promise<void> {
    done =
      ready &&
      (await gitWork.run((job) =>
        call("git.commit", { project: project.id, job, paths, message }),
      ));
    if (done) drafts[project.id] = undefined;
  }

  /** A file in doubt is only ever ticked by itself. */
  function tickAll(on: boolean): void {
    for (const { file, doubt } of files) if (!on || !doubt) ticks.set(file.path, on);
  }
</script>

<GitDialog
  title={branch ? t("commit-title-on", { branch }) : t("commit")}
  problem={listed.problem}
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
        readonly={gitWork.running}
        bind:value={() => message, (text) => (message = drafts[project.id] = text)}
        onkeydown={(event) => handleKey(event, { "Mod+Enter": commit })}></textarea>
    </label>
    {#if concludes}<p class="dim">{t("commit-concludes")}</p>{/if}
    {#if files.length > 0}
      <div class="all">
        <Tick disabled={gitWork.running} bind:checked={() => allTicked, tickAll}>
          {t("files-chosen", { count: paths.length, of: files.length })}
        </Tick>
      </div>
      <FirstFew label={t("changed-files")} items={files}>
        {#snippet row(item)}
          {const { file, doubt } = $derived(item)}
          <Tick
            label={readable(file.path)}
            disabled={gitWork.running}
            bind:checked={() => isTicked(item), (on) => ticks.set(file.path, on)}
          >
            <FileLine {file} />
          </Tick>
          {#if doubt}<small class="doubt">{t("commit-doubt", { doubt })}</small>{/if}
        {/snippet}
      </FirstFew>
    {:else if !listed.problem && !concludes}
      <p class="dim">
        {listed.value ? t("changes-empty-text", { breadth: "uncommitted" }) : t("loading")}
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
