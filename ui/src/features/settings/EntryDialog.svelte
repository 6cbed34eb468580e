<!-- Adds or changes one agent, model or MCP server. Only the fields that were changed are written. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { describe, t } from "../../kit/words";
  import Field from "./Field.svelte";
  import { changesOf, FIELDS, isOnlyForTheFile, type Section, textOf } from "./fields";
  import type { SettingsFile } from "./file.svelte";

  interface Props {
    file: SettingsFile;
    section: Section;
    /** Null for a new one. */
    entry: string | null;
    onclose: () => void;
  }
  const { file, section, entry, onclose }: Props = $props();

  const PROVIDERS = ["anthropic", "openai", "gemini", "ollama", "openai-compatible"];
  const form = $props.id();
  let id = $state("");
  let problem = $state("");
  const fields = $state(
    untrack(() =>
      Object.entries(FIELDS[section]).map(([key, kind]) => {
        const path = [section, entry ?? "", key];
        const before = entry === null ? "" : textOf(file, path, kind);
        return { key, kind, before, value: before, locked: isOnlyForTheFile(file, path, kind) };
      }),
    ),
  );

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const own = entry ?? id.trim().toLowerCase();
    const isTaken = file.below(section).some(([key]) => key === own);
    if (entry === null && (!own || isTaken)) return void (problem = t("setting-id-invalid"));
    try {
      const changes = fields.flatMap(({ key, kind, before, value }) =>
        changesOf([section, own, key], kind, before, value),
      );
      if (entry === null && changes.length === 0) return void (problem = t("setting-blank"));
      if (changes.length > 0) await file.change(changes);
      onclose();
    } catch (failure) {
      problem = describe(failure);
    }
  }
</script>

<Dialog title={entry ?? t("settings-add", { section })} broad {onclose}>
  <form id={form} onsubmit={save}>
    {#if entry === null}
      <Field label={t("setting-id")} hint={t("setting-id-hint", { section })} bind:value={id} />
    {/if}
    {#each fields as field (field.key)}
      <Field
        label={t("setting", { key: field.key })}
        bind:value={field.value}
        options={field.kind === "provider"
          ? PROVIDERS.map((id) => [id, t("provider", { id })])
          : undefined}
        lines={field.kind === "list" || field.kind === "variables"}
        locked={field.locked}
      />
    {/each}
  </form>
  {#if problem}
    <p class="problem verbatim selectable" role="alert">{problem}</p>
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
