<script lang="ts">
  import type { FileTab } from "../../ipc";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { handleKey } from "../../kit/keys";
  import { lastName, parentOf, readable } from "../../kit/readable";
  import TabStrip from "../../kit/TabStrip.svelte";
  import { t } from "../../kit/words";
  import type { ProjectFiles } from "../../model/files/project";
  import FileView from "./FileView.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const viewer = $derived(files.viewer);
  const front = $derived(viewer.tabs.find((tab) => tab.path === viewer.selected));
  const hasNamesake = (path: string): boolean =>
    viewer.tabs.some((tab) => tab.path !== path && lastName(tab.path) === lastName(path));

  let section: HTMLElement | null;

  /** The focus stays here, so that closing again closes the next file and not the chat. */
  async function close(tab: FileTab): Promise<void> {
    section?.focus();
    await viewer.close(tab);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (a shortcut for whatever in it has the focus) -->
<section
  bind:this={section}
  aria-label={t("viewer")}
  tabindex="-1"
  onkeydown={(event) => handleKey(event, { "Mod+w": () => front && close(front) })}
>
  <TabStrip
    label={t("open-files")}
    tabs={viewer.tabs}
    selected={viewer.selected}
    key={(tab) => tab.path}
    name={(tab) => readable(lastName(tab.path))}
    onselect={(tab) => viewer.open(tab.path)}
    ondblclick={(tab) => viewer.open(tab.path, { keep: true })}
    onclose={close}
  >
    {#snippet face(tab)}
      <FileIcon name={tab.path} folder={false} />
      <span class={["one-line", { passing: viewer.isPassing(tab) }]}>
        {readable(lastName(tab.path))}
      </span>
      {#if hasNamesake(tab.path)}<small class="one-line dim">
          {readable(lastName(parentOf(tab.path)))}
        </small>{/if}
      {#if viewer.isEdited(tab)}<span class="edited" title={t("unsaved")}></span>{/if}
    {/snippet}
  </TabStrip>
  {#each viewer.document ? [viewer.document] : [] as document (document)}
    <FileView {files} {document} />
  {/each}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    outline: none;
  }
  .passing {
    padding-right: 2px;
    font-style: italic;
  }
  .edited {
    flex: none;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--text);
  }
</style>
