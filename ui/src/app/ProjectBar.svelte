<script lang="ts">
  import { Box, ChevronDown, Command, FolderOpen, Plug, Settings2 } from "@lucide/svelte";
  import { call } from "../ipc";
  import Button from "../kit/Button.svelte";
  import IconButton from "../kit/IconButton.svelte";
  import { openMenu } from "../kit/menu.svelte";
  import { readable } from "../kit/readable";
  import { t } from "../kit/words";
  import { densities, themes } from "../model/appearance";
  import type { ProjectFiles } from "../model/files/project";
  import { pages } from "../model/page.svelte";
  import { palette } from "../model/palette.svelte";
  import { workspace } from "../model/workspace.svelte";
  import { itemOf } from "./actions";

  const { files }: { files: ProjectFiles } = $props();

  function chooseProject(event: Event): void {
    const recent = workspace.current.recent.map(({ id, name, path }) => ({
      label: readable(name),
      hint: readable(path),
      checked: id === files.id,
      run: () => call("project.open", { path }),
    }));
    openMenu(event, t("recent"), recent);
  }

  function chooseAppearance(event: Event): void {
    openMenu(event, t("appearance"), themes(), densities(), [
      itemOf("move-chats"),
      itemOf("settings"),
      itemOf("help"),
    ]);
  }
</script>

<div class="bar">
  <Button
    look="quiet"
    title={readable(files.root)}
    aria-label={t("project-choice", { name: readable(files.name) })}
    aria-haspopup="menu"
    onclick={chooseProject}
  >
    <Box color="var(--accent)" /><strong class="one-line">
      {readable(files.name)}
    </strong><ChevronDown />
  </Button>
  <span></span>
  <IconButton icon={FolderOpen} label={t("open-folder")} onclick={() => workspace.openFolder()} />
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
