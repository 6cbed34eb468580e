<!-- The viewer: the tabs of the open files, and the active file. -->
<script lang="ts">
  import type { FileTab } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";
  import { baseName, parentOf } from "../../kit/paths";
  import TabStrip from "../../kit/TabStrip.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { closeFileTab } from "./file-prompts";
  import FileView from "./FileView.svelte";

  const { files }: { files: ProjectFiles } = $props();

  const viewer = $derived(files.viewer);
  const activeTab = $derived(viewer.tabs.find((tab) => tab.path === viewer.activePath));
  const hasDuplicateName = (path: string): boolean =>
    viewer.tabs.some((tab) => tab.path !== path && baseName(tab.path) === baseName(path));

  let section: HTMLElement | null;

  /**
   * Closes a tab. The focus stays here, so that closing again closes the next file and not the
   * chat.
   */
  async function close(tab: FileTab): Promise<void> {
    section?.focus();
    await closeFileTab(viewer, tab);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (a shortcut for whatever in it has the focus) -->
<section
  bind:this={section}
  aria-label={t("viewer")}
  tabindex="-1"
  onkeydown={(event) => handleKey(event, { "Mod+w": () => activeTab && close(activeTab) })}
>
  <TabStrip
    label={t("open-files")}
    tabs={viewer.tabs}
    selected={viewer.activePath}
    key={(tab) => tab.path}
    name={(tab) => displayName(baseName(tab.path))}
    onselect={(tab) => viewer.open(tab.path)}
    ondblclick={(tab) => viewer.open(tab.path, { keep: true })}
    onclose={close}
  >
    {#snippet content(tab)}
      <FileIcon name={tab.path} folder={false} />
      <span class={["one-line", { passing: viewer.isPreview(tab) }]}>
        {displayName(baseName(tab.path))}
      </span>
      {#if hasDuplicateName(tab.path)}<small class="one-line dim">
          {displayName(baseName(parentOf(tab.path)))}
        </small>{/if}
      {#if viewer.isEdited(tab)}<span class="edited" title={t("unsaved")}></span>{/if}
    {/snippet}
  </TabStrip>
  {#each viewer.activeFile ? [viewer.activeFile] : [] as file (file)}
    <FileView {files} {file} />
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
