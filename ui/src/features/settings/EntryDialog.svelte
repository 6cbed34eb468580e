<!-- Adds or changes one agent, model or MCP server. Only the fields that were changed are written. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import { changesOf, FIELDS, isFileOnly, type Section, textOf } from "./fields";
  import SettingField from "./SettingField.svelte";
  import type { SettingsFile } from "./settings-file.svelte";

  interface Props {
    file: SettingsFile;
    section: Section;
    /** The entry's id, or null for a new entry. */
    entry: string | null;
    onclose: () => void;
  }
  const { file, section, entry, onclose }: Props = $props();

  const PROVIDERS = ["anthropic", "openai", "gemini", "ollama", "openai-compatible"];
  const form = $props.id();
  let id = $state("");
  let errorText = $state("");
  const fields = $state(
    untrack(() =>
      Object.entries(FIELDS[section]).map(([key, kind]) => {
        const path = [section, entry ?? "", key];
        const before = entry === null ? "" : textOf(file, path, kind);
        return { key, kind, before, value: before, locked: isFileOnly(file, path, kind) };
      }),
    ),
  );

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const entryId = entry ?? id.trim().toLowerCase();
    const isTaken = file.entriesOf(section).some(([key]) => key === entryId);
    if (entry === null && (!entryId || isTaken)) {
      errorText = t("setting-id-invalid");
      return;
    }
    try {
      const changes = fields.flatMap(({ key, kind, before, value }) =>
        changesOf([section, entryId, key], kind, before, value),
      );
      if (entry === null && changes.length === 0) {
        errorText = t("setting-blank");
        return;
      }
      if (changes.length > 0) await file.change(changes);
      onclose();
    } catch (error) {
      errorText = errorMessage(error);
    }
  }
</script>

<Dialog title={entry ?? t("settings-add", { section })} broad {onclose}>
  <form id={form} onsubmit={save}>
    {#if entry === null}
      <SettingField
        label={t("setting-id")}
        hint={t("setting-id-hint", { section })}
        bind:value={id}
      />
    {/if}
    {#each fields as field (field.key)}
      <SettingField
        label={t("setting", { key: field.key })}
        bind:value={field.value}
        options={field.kind === "provider"
          ? PROVIDERS.map((id) => [id, t("provider", { id })])
          : undefined}
        multiline={field.kind === "list" || field.kind === "variables"}
        locked={field.locked}
      />
    {/each}
  </form>
  {#if errorText}
    <p class="error verbatim selectable" role="alert">{errorText}</p>
  {/if}
  {#snippet actions()}
    <Button onclick={onclose}>{t("cancel")}</Button>
    <Button look="primary" type="submit" {form}>{t("save")}</Button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    gap: 10px;
  }
</style>
