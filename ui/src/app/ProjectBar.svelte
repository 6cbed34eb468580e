<!--
  The bar at the top of the sidebar: the project switcher, and the buttons for the app's pages.
-->
<script lang="ts">
  import { Box, ChevronDown, Command, FolderOpen, Plug, Settings2 } from "@lucide/svelte";
  import { call } from "../ipc";
  import Button from "../kit/Button.svelte";
  import { displayName } from "../kit/control-characters";
  import { t } from "../kit/i18n";
  import IconButton from "../kit/IconButton.svelte";
  import { openMenu } from "../kit/menu.svelte";
  import type { ProjectFiles } from "../model/files/project-files";
  import { pages } from "../model/pages.svelte";
  import { workspace } from "../model/workspace.svelte";
  import { densityItems, themeItems } from "../widgets/appearance-items";
  import { palette } from "../widgets/palette.svelte";
  import { openFolder } from "../widgets/threads/tab-actions";
  import { actionItem } from "./actions";

  const { files }: { files: ProjectFiles } = $props();

  function chooseProject(event: Event): void {
    const recent = workspace.current.recent.map(({ id, name, path }) => ({
      label: displayName(name),
      hint: displayName(path),
      checked: id === files.id,
      run: () => call("project.open", { path }),
    }));
    openMenu(event, t("recent"), recent);
  }

  function chooseAppearance(event: Event): void {
    openMenu(event, t("appearance"), themeItems(), densityItems(), [
      actionItem("move-chats"),
      actionItem("settings"),
      actionItem("help"),
    ]);
  }
</script>

<div class="bar">
  <Button
    look="quiet"
    title={displayName(files.root)}
    aria-label={t("project-choice", { name: displayName(files.name) })}
    aria-haspopup="menu"
    onclick={chooseProject}
  >
    <Box color="var(--accent)" /><strong class="one-line">
      {displayName(files.name)}
    </strong><ChevronDown />
  </Button>
  <span></span>
  <IconButton icon={FolderOpen} label={t("open-folder")} onclick={openFolder} />
  <IconButton icon={Command} label={t("palette")} onclick={() => (palette.open = true)} />
  <IconButton icon={Plug} label={t("agents")} onclick={() => pages.show({ type: "agents" })} />
  <IconButton
    icon={Settings2}
    label={t("appearance")}
    aria-haspopup="menu"
    onclick={chooseAppearance}
  />
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    height: var(--bar);
    padding: 0 5px 0 3px;
    border-bottom: 1px solid var(--line);
  }
  strong {
    margin-inline: 3px 2px;
    color: var(--text);
    font-weight: 620;
  }
  span {
    flex: 1;
  }
</style>
