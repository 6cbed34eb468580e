<!-- The Settings page: this device's preferences, and all of settings.toml. -->
<script lang="ts">
  import { KeyRound, SquarePen } from "@lucide/svelte";
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import type { MenuItem } from "../../kit/menu.svelte";
  import PageBody from "../../kit/PageBody.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";
  import { agents } from "../../model/agents.svelte";
  import { pages } from "../../model/pages.svelte";
  import {
    densityItems,
    languageItems,
    themeItems,
    zoomItems,
  } from "../../widgets/appearance-items";
  import AutosaveField from "./AutosaveField.svelte";
  import SectionList from "./SectionList.svelte";
  import SettingField from "./SettingField.svelte";
  import { SettingsFile } from "./settings-file.svelte";

  const { onclose }: { onclose: () => void } = $props();

  const file = new SettingsFile();
  $effect(() => file.watch());

  const agentChoices: [string, string][] = $derived([
    ["", t("setting-first-found")],
    ...(agents.survey?.agents ?? []).map(({ id, name }): [string, string] => [id, name]),
  ]);
  const modelChoices: [string, string][] = $derived([
    ["", t("setting-first-listed")],
    ...file.entriesOf("models").map(([id]): [string, string] => [id, id]),
  ]);

  function checkedIndex(items: MenuItem[]): number {
    const index = items.findIndex((item) => item.checked);
    return Math.max(0, index);
  }
</script>

{#snippet preference(label: string, items: MenuItem[])}
  <SettingField
    {label}
    options={items.map((item, index) => [String(index), item.label])}
    bind:value={() => String(checkedIndex(items)), (index) => items[Number(index)]?.run()}
  />
{/snippet}

<PageFrame title={t("settings")} {onclose}>
  <PageBody>
    <h3>{t("appearance")}</h3>
    <div class="fields">
      {@render preference(t("language"), languageItems())}
      {@render preference(t("theme-label"), themeItems())}
      {@render preference(t("density-label"), densityItems())}
      {@render preference(t("zoom"), zoomItems())}
    </div>

    <h3>{t("settings-file")}</h3>
    <p class="dim verbatim selectable">
      {t("settings-file-text", { file: displayName(agents.survey?.settings_file ?? "") })}
    </p>
    <Button icon={SquarePen} onclick={() => call("settings.open_in_editor", {})}>
      {t("settings-edit")}
    </Button>
    {#if !file.form}
      <p class="dim" role="status">{t("loading")}</p>
    {:else if file.form.broken}
      <p role="alert">{t("settings-broken")}</p>
    {:else}
      <div class="fields">
        <AutosaveField {file} path={["editor"]} kind="list" hint={t("setting-editor-hint")} />
        <AutosaveField {file} path={["roles"]} kind="list" hint={t("role-local")} />
        <AutosaveField {file} path={["picker", "max_entries"]} kind="count" />
      </div>

      <h3>{t("agents")}</h3>
      <div class="fields">
        <AutosaveField {file} path={["default_agent"]} kind="text" options={agentChoices} />
      </div>
      <SectionList {file} section="agents" title={t("agents")} />

      <h3>{t("settings-built-in")}</h3>
      <div class="fields">
        <AutosaveField {file} path={["tools", "timeout_seconds"]} kind="count" />
        <AutosaveField {file} path={["tools", "max_attempts"]} kind="count" />
        <AutosaveField {file} path={["default_model"]} kind="text" options={modelChoices} />
      </div>
      <SectionList {file} section="models" title={t("models")}>
        <Button icon={KeyRound} onclick={() => pages.show({ type: "models" })}>
          {t("settings-keys")}
        </Button>
      </SectionList>

      <h3>{t("servers")}</h3>
      <SectionList {file} section="mcp" title={t("servers")} />
    {/if}
  </PageBody>
</PageFrame>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 15em), 1fr));
    gap: 12px;
    width: 100%;
  }
</style>
