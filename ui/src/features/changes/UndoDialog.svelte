<!-- Shows what an undo would do, file by file, and does it. -->
<script lang="ts">
  import { SvelteMap } from "svelte/reactivity";
  import { call, type Pick, type PlannedFile, type Way } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import FirstFew from "../../kit/FirstFew.svelte";
  import { notify, withProgress } from "../../kit/toasts.svelte";
  import UncoveredNote from "../../kit/UncoveredNote.svelte";
  import { describe, t } from "../../kit/words";
  import { unsavedFiles, unsavedNote } from "../../model/files/unsaved";
  import { Loaded } from "../../model/loaded.svelte";
  import type { Undoing } from "../../model/review.svelte";
  import UndoFile from "./UndoFile.svelte";

  const { undoing, answer }: { undoing: Undoing; answer: (done: boolean) => void } = $props();

  const { why, project, thread, records } = $derived(undoing);
  let attempts = $state(0);
  let working = $state(false);
  let problem = $state("");
  /** The user's own choices. One holds for the file as it was shown. */
  const choices = new SvelteMap<string, Way | null>();
  const keyOf = (it: PlannedFile): string => `${it.version} ${it.file.path}`;

  const plan = new Loaded(async () => {
    void attempts;
    const { files, uncovered } = await call("undo.plan", { project, records });
    // What needs a decision comes first, so that a long list can't hide it.
    return { files: files.toSorted((a, b) => Number(a.ticked) - Number(b.ticked)), uncovered };
  });
  const files = $derived(plan.value?.files ?? []);

  const unsaved = new Loaded(() => unsavedFiles(project));
  const paths = $derived(files.flatMap(({ file }) => [file.path, file.from]));
  const editsNote = $derived(unsavedNote(unsaved.value ?? [], paths));

  function wayOf(it: PlannedFile): Way | null {
    const chosen = choices.get(keyOf(it));
    return chosen === undefined ? (it.ticked ? "keep-later" : null) : chosen;
  }

  const picks: Pick[] = $derived(
    files.flatMap((it) => {
      const way = wayOf(it);
      return way ? { path: it.file.path, version: it.version, way } : [];
    }),
  );

  async function confirm(): Promise<void> {
    [working, problem] = [true, ""];
    try {
      const undone = call("undo.apply", { project, thread, records, picks });
      const count = await withProgress(t("undo-working"), undone);
      notify(count > 0 ? t("undo-done", { why, count }) : t("undo-changed-nothing"));
      answer(true);
    } catch (failure) {
      [working, problem, attempts] = [false, describe(failure), attempts + 1];
    }
  }
</script>

<Dialog
  title={t("undo-title", { why, count: records.length })}
  broad
  onclose={() => working || answer(false)}
>
  <p class="dim">{t("undo-text", { why })}</p>
  {#if files.length > 0}
    <FirstFew label={t("undo-files")} items={files}>
      {#snippet row(planned)}
        <UndoFile
          {undoing}
          {planned}
          bind:way={() => wayOf(planned), (way) => choices.set(keyOf(planned), way)}
        />
      {/snippet}
    </FirstFew>
  {:else if !plan.problem}
    <p>{plan.value ? t("undo-nothing") : t("loading")}</p>
  {/if}
  {#if editsNote}<p class="verbatim">{editsNote}</p>{/if}
  <UncoveredNote paths={plan.value?.uncovered ?? []} />
  {#if problem || plan.problem}<p class="problem verbatim" role="alert">
      {plan.problem || problem}
    </p>{/if}
  {#snippet actions()}
    {#if files.length > 1}<span class="dim">
        {t("files-chosen", { count: picks.length, of: files.length })}
      </span>{/if}
    <Button disabled={working} onclick={() => answer(false)}>{t("cancel")}</Button>
    {#if why === "resend"}<Button disabled={working} onclick={() => answer(true)}>
        {t("resend-only")}
      </Button>{/if}
    <Button look="primary" disabled={working || picks.length === 0} onclick={confirm}>
      {t("undo-yes", { why })}
    </Button>
  {/snippet}
</Dialog>

<style>
  span {
    align-self: center;
    margin-right: auto;
  }
</style>
