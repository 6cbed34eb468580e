<script lang="ts" module>
  /** By project. A message that was typed outlasts its dialog, until it is committed. */
  const drafts: Record<number, string | undefined> = {};
</script>

<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import { call, type Project } from "../../ipc";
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

  const listed = new Loaded(() =>
    call("changed_files", { scope: { type: "uncommitted", project: project.id, thread: null } }),
  );
  const files = $derived(listed.value?.files ?? []);
  const leftOut = new SvelteSet<string>();
  const paths = $derived(files.map((it) => it.path).filter((it) => !leftOut.has(it)));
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
  const ready = $derived(paths.length > 0 && message.trim() !== "");

  async function commit(): Promise<void> {
    done =
      ready &&
      (await gitWork.run((job) => call("commit", { project: project.id, job, paths, message })));
    if (done) drafts[project.id] = undefined;
  }

  function tickAll(on: boolean): void {
    for (const { path } of files) leftOut[on ? "delete" : "add"](path);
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
    {#if files.length > 0}
      <div class="all">
        <Tick
          disabled={gitWork.running}
          bind:checked={() => paths.length === files.length, tickAll}
        >
          {t("files-chosen", { count: paths.length, of: files.length })}
        </Tick>
      </div>
      <FirstFew label={t("changed-files")} items={files}>
        {#snippet row(file)}
          <Tick
            label={readable(file.path)}
            disabled={gitWork.running}
            bind:checked={
              () => !leftOut.has(file.path), (on) => leftOut[on ? "delete" : "add"](file.path)
            }
          >
            <FileLine {file} />
          </Tick>
        {/snippet}
      </FirstFew>
    {:else if !listed.problem}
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
  .all {
    margin: -4px 5px -10px;
  }
</style>
