<script lang="ts">
  import {
    AppWindow,
    Box,
    ChevronDown,
    FolderOpen,
    Moon,
    Mouse,
    Plug,
    Pointer,
    Scaling,
    Settings2,
    Sun,
    SunMoon,
  } from "@lucide/svelte";
  import { call, type Density, type Theme } from "../ipc";
  import Button from "../kit/Button.svelte";
  import type { Icon } from "../kit/icon";
  import IconButton from "../kit/IconButton.svelte";
  import { type MenuItem, openMenu } from "../kit/menu.svelte";
  import { readable } from "../kit/readable";
  import { t } from "../kit/words";
  import type { ProjectFiles } from "../model/files/project";
  import { pages } from "../model/page.svelte";
  import { preferences } from "../model/preferences.svelte";
  import { windows } from "../model/windows.svelte";
  import { workspace } from "../model/workspace.svelte";

  const { files }: { files: ProjectFiles } = $props();

  function chooseProject(event: Event): void {
    const recent = workspace.current.recent.map(({ id, name, path }) => ({
      label: readable(name),
      hint: readable(path),
      checked: id === files.id,
      run: () => call("open_project", { path }),
    }));
    openMenu(event, t("recent"), recent);
  }

  function chooseAppearance(event: Event): void {
    const theme = (theme: Theme, icon: Icon): MenuItem => ({
      label: t("theme", { theme }),
      icon,
      checked: preferences.current.theme === theme,
      run: () => preferences.save({ theme }),
    });
    const density = (density: Density, icon: Icon): MenuItem => ({
      label: t("density", { density }),
      icon,
      checked: preferences.current.density === density,
      run: () => preferences.save({ density }),
    });
    openMenu(
      event,
      t("appearance"),
      [theme("system", SunMoon), theme("light", Sun), theme("dark", Moon)],
      [density("automatic", Scaling), density("touch", Pointer), density("compact", Mouse)],
      [
        {
          label: windows.split ? t("chats-join") : t("chats-split"),
          icon: AppWindow,
          run: () => workspace.moveChats(!windows.split),
        },
      ],
    );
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
