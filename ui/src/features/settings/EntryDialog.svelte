<!-- Adds or changes one agent, model or MCP server. Only the fields that were changed are written. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import {
    changesOf,
    FIELDS,
    isFileOnly,
    isMultiline,
    OAUTH_KEYS,
    type Section,
    textOf,
  } from "./fields";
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
  /** Whether any field that only a remote MCP server has is filled in, its address included. */
  const isRemote = $derived(
    fields.some(({ key, value }) => value && ["url", "headers", ...OAUTH_KEYS].includes(key)),
  );
  const oauthFields = $derived(fields.filter(({ key }) => OAUTH_KEYS.includes(key)));
  const usualFields = $derived(
    fields.filter(({ key }) => !OAUTH_KEYS.includes(key) && (isRemote || key !== "headers")),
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

{#snippet control(field: (typeof fields)[number])}
  <SettingField
    label={t("setting", { key: field.key })}
    bind:value={field.value}
    options={field.kind === "provider"
      ? PROVIDERS.map((id) => [id, t("provider", { id })])
      : undefined}
    multiline={isMultiline(field.kind)}
    hint={field.key === "headers" ? t("setting-headers-hint") : undefined}
    locked={field.locked}
  />
{/snippet}

<Dialog title={entry ?? t("settings-add", { section })} broad {onclose}>
  <form id={form} onsubmit={save}>
    {#if entry === null}
      <SettingField
        label={t("setting-id")}
        hint={t("setting-id-hint", { section })}
        bind:value={id}
      />
    {/if}
    {#each usualFields as field (field.key)}{@render control(field)}{/each}
    {#if isRemote}
      <details open={oauthFields.some((field) => field.before)}>
        <summary>{t("setting-oauth")}</summary>
        <div>
          {#each oauthFields as field (field.key)}{@render control(field)}{/each}
        </div>
      </details>
    {/if}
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
  form,
  details > div {
    display: grid;
    gap: 10px;
  }
  summary {
    line-height: var(--row);
  }
</style>
