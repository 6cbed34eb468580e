<!-- The page that shows one file's diff. -->
<script lang="ts">
  import {
    ArrowLeft,
    ArrowRight,
    ChevronDown,
    ChevronUp,
    CircleExclamationPoint,
    Columns2,
    Ellipsis,
    FileText,
    Keyboard,
    Undo2,
    UnfoldVertical,
  } from "@lucide/svelte";
  import { untrack } from "svelte";
  import { call, type Scope } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import { narrow } from "../../kit/media";
  import { openMenu } from "../../kit/menu.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";
  import { baseName } from "../../kit/paths";
  import { ask, type Prompt } from "../../kit/prompt.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { pages } from "../../model/pages.svelte";
  import { preferences } from "../../model/preferences.svelte";
  import { Query } from "../../model/query.svelte";
  import { review } from "../../model/review.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import LineCounts from "../../widgets/changes/LineCounts.svelte";
  import DiffFacts from "./DiffFacts.svelte";
  import DiffRows from "./DiffRows.svelte";
  import { PagedDiff } from "./paged-diff.svelte";
  import { revert } from "./revert";

  interface Props {
    files: ProjectFiles;
    scope: Scope;
    path: string;
    onclose: () => void;
  }
  const { files, scope, path, onclose }: Props = $props();

  let showsWholeFile = $state(false);
  const side_by_side = $derived(preferences.current.side_by_side && !narrow.current);
  const diffQuery: Query<PagedDiff> = new Query(() => {
    dependOn(review.version, files.git.version);
    return PagedDiff.open(
      scope,
      path,
      { side_by_side, whole: showsWholeFile },
      untrack(() => diffQuery.value),
    );
  });
  const diff = $derived(diffQuery.value);
  const changedFiles = new Query(async () => {
    dependOn(review.version);
    return scope.type === "uncommitted" ? [] : (await call("change.list_files", { scope })).files;
  });
  const undone = $derived(
    changedFiles.value?.some((file) => file.path === path && file.undone) ?? false,
  );
  const takesComments = $derived(workspace.activeTab?.place === "chat");
  let rows: DiffRows | undefined = $state();

  // The page takes the focus before its rows have loaded, so the focus moves on to them here.
  $effect(() => {
    if (document.activeElement?.matches("section")) rows?.focus();
  });

  async function stepToFile(by: 1 | -1): Promise<void> {
    const all = (await call("change.list_files", { scope })).files;
    const index = all.findIndex((file) => file.path === path);
    const next = all.at(index < 0 ? 0 : (index + by) % all.length);
    if (next) await pages.show({ type: "diff", scope, path: next.path });
  }

  const toggleSides = (): unknown => preferences.save({ side_by_side: !side_by_side });

  function showMenu(event: Event): void {
    const keysHelp: Prompt = {
      title: t("diff-keys"),
      text: t("diff-keys-text"),
      yes: t("close-card"),
      infoOnly: true,
    };
    openMenu(
      event,
      displayName(baseName(path)),
      [
        { label: t("file-next"), icon: ArrowRight, run: () => stepToFile(1) },
        { label: t("file-previous"), icon: ArrowLeft, run: () => stepToFile(-1) },
      ],
      [
        {
          label: showsWholeFile ? t("diff-only-changes") : t("diff-whole"),
          icon: UnfoldVertical,
          run: () => (showsWholeFile = !showsWholeFile),
        },
        {
          label: t("diff-open-file"),
          icon: FileText,
          disabled: diff?.shape.after?.kind !== "file",
          run: () => files.viewer.open(path, { line: rows?.line() }),
        },
        { label: t("diff-keys"), icon: Keyboard, run: () => ask(keysHelp) },
      ],
      [
        {
          label: t("file-revert"),
          icon: Undo2,
          disabled: !diff || undone,
          run: () => diff && revert(files.id, scope, diff, null),
        },
      ],
    );
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.target instanceof HTMLTextAreaElement) return;
    handleKey(event, {
      "Shift+n": () => stepToFile(1),
      "Shift+p": () => stepToFile(-1),
      s: toggleSides,
    });
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (shortcuts for whatever in it has the focus) -->
<div class="page" {onkeydown}>
  <PageFrame title={displayName(baseName(path))} {onclose}>
    {#snippet actions()}
      {const hasOneHunk = $derived((diff?.shape.hunks.length ?? 0) < 2)}
      <IconButton
        icon={ChevronUp}
        label={t("hunk-previous")}
        disabled={hasOneHunk}
        onclick={() => rows?.stepToHunk(-1)}
      />
      <IconButton
        icon={ChevronDown}
        label={t("hunk-next")}
        disabled={hasOneHunk}
        onclick={() => rows?.stepToHunk(1)}
      />
      {#if !narrow.current}
        <IconButton
          icon={Columns2}
          label={t("side-by-side")}
          aria-pressed={side_by_side}
          onclick={toggleSides}
        />
      {/if}
      <IconButton
        icon={Ellipsis}
        label={t("diff-actions")}
        aria-haspopup="menu"
        onclick={showMenu}
      />
    {/snippet}
    <p class="about dim">
      <span class="one-line selectable" title={displayName(path)}>{displayName(path)}</span>
      <span>{t("breadth", { breadth: scope.type })}</span>
      {#if diff}<LineCounts {...diff.shape} />{/if}
    </p>
    {#if diff}
      <DiffFacts shape={diff.shape} />
      {#if diff.shape.row_count > 0}
        <DiffRows
          bind:this={rows}
          {diff}
          thread={takesComments ? review.thread : null}
          onrevert={(hunk) => revert(files.id, scope, diff, hunk)}
        />
      {/if}
    {:else if diffQuery.errorText}
      <EmptyState
        icon={CircleExclamationPoint}
        title={t("diff-unshown")}
        text={diffQuery.errorText}
      />
    {:else}
      <p class="about dim">{t("loading")}</p>
    {/if}
  </PageFrame>
</div>

<style>
  .page {
    display: contents;
  }
  .about {
    display: flex;
    flex: none;
    align-items: center;
    gap: 10px;
    padding: 6px 14px;
    font-size: calc(var(--size) - 1px);
  }
  .about > :first-child {
    flex: 1;
  }
  .about > :nth-child(2) {
    flex: none;
  }
</style>
