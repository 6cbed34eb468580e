<!-- The list of changed files, each of which opens its diff. -->
<script lang="ts">
  import { FileText, Undo2 } from "@lucide/svelte";
  import { tick } from "svelte";
  import { call, type ChangedFile, type Scope } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import { cursorKeys, handleKey } from "../../kit/keys";
  import { openMenu } from "../../kit/menu.svelte";
  import { baseName } from "../../kit/paths";
  import VirtualList from "../../kit/VirtualList.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { pages } from "../../model/pages.svelte";
  import ChangedFileLine from "../../widgets/changes/ChangedFileLine.svelte";
  import { revert } from "./revert";

  const { files, scope, changed }: { files: ProjectFiles; scope: Scope; changed: ChangedFile[] } =
    $props();

  const id = $props.id();
  const openPath = $derived(
    pages.current?.type === "diff" && pages.current.scope.type === scope.type
      ? pages.current.path
      : null,
  );
  let list: { reveal: (index: number) => void } | undefined = $state();
  let cursor = $state(0);
  const activeIndex = $derived(Math.min(changed.length - 1, cursor));

  async function focus(index: number): Promise<void> {
    cursor = Math.max(0, Math.min(changed.length - 1, index));
    await tick();
    list?.reveal(activeIndex);
    document.getElementById(`${id}-${activeIndex}`)?.focus({ preventScroll: true });
  }

  const showDiff = ({ path }: ChangedFile): Promise<void> =>
    pages.show({ type: "diff", scope, path });

  function showMenu(from: Event | Element, { path, kind, folder, undone }: ChangedFile): void {
    const revertFile = async (): Promise<void> => {
      const { id } = await call("diff.open", {
        scope,
        path,
        layout: { side_by_side: false, whole: false },
      });
      await revert(files.id, scope, { id, path }, null);
    };
    openMenu(from, displayName(baseName(path)), [
      {
        label: t("diff-open-file"),
        icon: FileText,
        disabled: kind === "deleted" || folder,
        run: () => files.viewer.open(path, {}),
      },
      { label: t("file-revert"), icon: Undo2, disabled: undone, run: revertFile },
    ]);
  }

  function onkeydown(event: KeyboardEvent, file: ChangedFile): void {
    const element = event.currentTarget as Element;
    handleKey(event, {
      ...cursorKeys(activeIndex, focus),
      Home: () => focus(0),
      End: () => focus(Infinity),
      Enter: () => showDiff(file),
      " ": () => showDiff(file),
      ContextMenu: () => showMenu(element, file),
      "Shift+F10": () => showMenu(element, file),
    });
  }
</script>

<VirtualList
  bind:this={list}
  role="listbox"
  aria-label={t("changed-files")}
  items={changed}
  key={(file) => file.path}
  keepMounted={activeIndex}
>
  {#snippet row(file, index)}
    <div
      class="row"
      id="{id}-{index}"
      role="option"
      aria-selected={file.path === openPath}
      aria-posinset={index + 1}
      aria-setsize={changed.length}
      tabindex={index === activeIndex ? 0 : -1}
      onclick={() => showDiff(file)}
      onfocus={() => (cursor = index)}
      oncontextmenu={(event) => showMenu(event, file)}
      onkeydown={(event) => onkeydown(event, file)}
    >
      <ChangedFileLine {file} />
    </div>
  {/snippet}
</VirtualList>
