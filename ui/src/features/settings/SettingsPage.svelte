<!-- This device's preferences, and all of settings.toml. -->
<script lang="ts">
  import { KeyRound, SquarePen } from "@lucide/svelte";
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import type { MenuItem } from "../../kit/menu.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";
  import { readable } from "../../kit/readable";
  import Sheet from "../../kit/Sheet.svelte";
  import { t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import { densities, languages, themes, zooms } from "../../model/appearance";
  import { pages } from "../../model/page.svelte";
  import Entries from "./Entries.svelte";
  import Field from "./Field.svelte";
  import { SettingsFile } from "./file.svelte";
  import SavedField from "./SavedField.svelte";

  const { onclose }: { onclose: () => void } = $props();

  const file = new SettingsFile();
  $effect(() => file.follow());

  const agentChoices: [string, string][] = $derived([
    ["", t("setting-first-found")],
    ...(agents.survey?.agents ?? []).map(({ id, name }): [string, string] => [id, name]),
  ]);
  const modelChoices: [string, string][] = $derived([
    ["", t("setting-first-listed")],
    ...file.below("models").map(([id]): [string, string] => [id, id]),
  ]);
</script>

{#snippet preference(label: string, items: MenuItem[])}
  <Field
    {label}
    options={items.map((it, index) => [String(index), it.label])}
    bind:value={
      () =>
        String(
          Math.max(
            0,
            items.findIndex((it) => it.checked),
          ),
        ),
      (index) => items[Number(index)]?.run()
    }
  />
{/snippet}

<PageFrame title={t("settings")} {onclose}>
  <Sheet>
    <h3>{t("appearance")}</h3>
    <div class="fields">
      {@render preference(t("language"), languages())}
      {@render preference(t("theme-label"), themes())}
      {@render preference(t("density-label"), densities())}
      {@render preference(t("zoom"), zooms())}
    </div>

    <h3>{t("settings-file")}</h3>
    <p class="dim verbatim selectable">
      {t("settings-file-text", { file: readable(agents.survey?.settings_file ?? "") })}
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
        <SavedField {file} path={["editor"]} kind="list" hint={t("setting-editor-hint")} />
        <SavedField {file} path={["roles"]} kind="list" hint={t("role-local")} />
        <SavedField {file} path={["picker", "max_entries"]} kind="count" />
      </div>

      <h3>{t("agents")}</h3>
      <div class="fields">
        <SavedField {file} path={["default_agent"]} kind="text" options={agentChoices} />
      </div>
      <Entries {file} section="agents" title={t("agents")} />

      <h3>{t("settings-built-in")}</h3>
      <div class="fields">
        <SavedField {file} path={["tools", "timeout_seconds"]} kind="count" />
        <SavedField {file} path={["tools", "max_attempts"]} kind="count" />
        <SavedField {file} path={["default_model"]} kind="text" options={modelChoices} />
      </div>
      <Entries {file} section="models" title={t("models")}>
        <Button icon={KeyRound} onclick={() => pages.show({ type: "models" })}>
          {t("settings-keys")}
        </Button>
      </Entries>

      <h3>{t("servers")}</h3>
      <Entries {file} section="mcp" title={t("servers")} />
    {/if}
  </Sheet>
</PageFrame>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 15em), 1fr));
    gap: 12px;
    width: 100%;
  }
</style>
