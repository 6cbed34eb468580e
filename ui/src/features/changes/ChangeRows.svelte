<script lang="ts">
  import { FileText, Undo2 } from "@lucide/svelte";
  import { tick } from "svelte";
  import { call, type ChangedFile, type Scope } from "../../ipc";
  import FileLine from "../../kit/FileLine.svelte";
  import { cursorKeys, handleKey } from "../../kit/keys";
  import { openMenu } from "../../kit/menu.svelte";
  import { lastName, readable } from "../../kit/readable";
  import VirtualList from "../../kit/VirtualList.svelte";
  import { t } from "../../kit/words";
  import type { ProjectFiles } from "../../model/files/project";
  import { pages } from "../../model/page.svelte";
  import { revert } from "./revert";

  const { files, scope, changed }: { files: ProjectFiles; scope: Scope; changed: ChangedFile[] } =
    $props();

  const id = $props.id();
  const open = $derived(
    pages.current?.type === "diff" && pages.current.scope.type === scope.type
      ? pages.current.path
      : null,
  );
  let list: { reveal: (index: number) => void } | undefined = $state();
  let wanted = $state(0);
  const active = $derived(Math.min(changed.length - 1, wanted));

  async function focus(index: number): Promise<void> {
    wanted = Math.max(0, Math.min(changed.length - 1, index));
    await tick();
    list?.reveal(active);
    document.getElementById(`${id}-${active}`)?.focus({ preventScroll: true });
  }

  const show = ({ path }: ChangedFile): Promise<void> => pages.show({ type: "diff", scope, path });

  function showMenu(from: Event | Element, { path, kind, folder, undone }: ChangedFile): void {
    const revertFile = async (): Promise<void> => {
      const { id } = await call("diff.open", {
        scope,
        path,
        layout: { side_by_side: false, whole: false },
      });
      await revert(files.id, scope, { id, path }, null);
    };
    openMenu(from, readable(lastName(path)), [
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
      ...cursorKeys(active, focus),
      Home: () => focus(0),
      End: () => focus(Infinity),
      Enter: () => show(file),
      " ": () => show(file),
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
  keep={active}
>
  {#snippet row(file, index)}
    <div
      class="row"
      id="{id}-{index}"
      role="option"
      aria-selected={file.path === open}
      aria-posinset={index + 1}
      aria-setsize={changed.length}
      tabindex={index === active ? 0 : -1}
      onclick={() => show(file)}
      onfocus={() => (wanted = index)}
      oncontextmenu={(event) => showMenu(event, file)}
      onkeydown={(event) => onkeydown(event, file)}
    >
      <FileLine {file} />
    </div>
  {/snippet}
</VirtualList>
