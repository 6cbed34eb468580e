<!-- Shows what an undo would do, file by file, and does it. -->
<script lang="ts">
  import { SvelteMap } from "svelte/reactivity";
  import { call, type UndoChoice, type PlannedFile, type ConflictResolution } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { dependOn } from "../../kit/depend-on";
  import Dialog from "../../kit/Dialog.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import PagedList from "../../kit/PagedList.svelte";
  import { notify, withProgress } from "../../kit/toasts.svelte";
  import { unsavedFiles, unsavedNote } from "../../model/files/unsaved";
  import { Query } from "../../model/query.svelte";
  import type { UndoRequest } from "../../model/review.svelte";
  import UncoveredNote from "../../widgets/changes/UncoveredNote.svelte";
  import UndoFile from "./UndoFile.svelte";

  const { request, answer }: { request: UndoRequest; answer: (done: boolean) => void } = $props();

  const { reason, project, thread, records } = $derived(request);
  let attempts = $state(0);
  let working = $state(false);
  let errorText = $state("");
  /** The user's own choices. A choice holds only for the version of the file that was shown. */
  const choices = new SvelteMap<string, ConflictResolution | null>();
  const keyOf = (planned: PlannedFile): string => `${planned.version} ${planned.file.path}`;

  const plan = new Query(async () => {
    dependOn(attempts);
    const { files, uncovered } = await call("undo.plan", { project, records });
    // What needs a decision comes first, so that a long list can't hide it.
    return { files: files.toSorted((a, b) => Number(a.ticked) - Number(b.ticked)), uncovered };
  });
  const files = $derived(plan.value?.files ?? []);

  const unsaved = new Query(() => unsavedFiles(project));
  const paths = $derived(files.flatMap(({ file }) => [file.path, file.from]));
  const editsNote = $derived(unsavedNote(unsaved.value ?? [], paths));

  function wayOf(planned: PlannedFile): ConflictResolution | null {
    const chosen = choices.get(keyOf(planned));
    if (chosen !== undefined) return chosen;
    return planned.ticked ? "keep-later" : null;
  }

  const picks: UndoChoice[] = $derived(
    files.flatMap((planned) => {
      const way = wayOf(planned);
      return way ? { path: planned.file.path, version: planned.version, way } : [];
    }),
  );

  async function confirm(): Promise<void> {
    working = true;
    errorText = "";
    try {
      const undone = call("undo.apply", { project, thread, records, picks });
      const count = await withProgress(t("undo-working"), undone);
      notify(count > 0 ? t("undo-done", { why: reason, count }) : t("undo-changed-nothing"));
      answer(true);
    } catch (error) {
      working = false;
      errorText = errorMessage(error);
      attempts++;
    }
  }
</script>

<Dialog
  title={t("undo-title", { why: reason, count: records.length })}
  broad
  onclose={() => working || answer(false)}
>
  <p class="dim">{t("undo-text", { why: reason })}</p>
  {#if files.length > 0}
    <PagedList label={t("undo-files")} items={files}>
      {#snippet row(planned)}
        <UndoFile
          {request}
          {planned}
          bind:way={() => wayOf(planned), (way) => choices.set(keyOf(planned), way)}
        />
      {/snippet}
    </PagedList>
  {:else if !plan.errorText}
    <p>{plan.value ? t("undo-nothing") : t("loading")}</p>
  {/if}
  {#if editsNote}<p class="verbatim">{editsNote}</p>{/if}
  <UncoveredNote paths={plan.value?.uncovered ?? []} />
  {#if errorText || plan.errorText}<p class="error verbatim" role="alert">
      {plan.errorText || errorText}
    </p>{/if}
  {#snippet actions()}
    {#if files.length > 1}<span class="dim">
        {t("files-chosen", { count: picks.length, of: files.length })}
      </span>{/if}
    <Button disabled={working} onclick={() => answer(false)}>{t("cancel")}</Button>
    {#if reason === "resend"}<Button disabled={working} onclick={() => answer(true)}>
        {t("resend-only")}
      </Button>{/if}
    <Button look="primary" disabled={working || picks.length === 0} onclick={confirm}>
      {t("undo-yes", { why: reason })}
    </Button>
  {/snippet}
</Dialog>

<style>
  span {
    align-self: center;
    margin-right: auto;
  }
</style>
