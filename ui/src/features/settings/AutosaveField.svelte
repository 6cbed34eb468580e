<!-- A setting that is saved as soon as the user leaves its field. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { dependOn } from "../../kit/depend-on";
  import { errorMessage, t } from "../../kit/i18n";
  import { announce, showError } from "../../kit/toasts.svelte";
  import { changesOf, isFileOnly, type SettingKind, textOf } from "./fields";
  import SettingField from "./SettingField.svelte";
  import type { SettingsFile } from "./settings-file.svelte";

  interface Props {
    file: SettingsFile;
    path: string[];
    kind: SettingKind;
    options?: [string, string][];
    hint?: string;
  }
  const { file, path, kind, options, hint }: Props = $props();

  const key = $derived(path.at(-1) ?? "");
  const textInFile = $derived(textOf(file, path, kind));
  const saved = $derived(options ? textInFile.trim().toLowerCase() : textInFile);
  // The value and the error are reset when the file's value changes.
  let value = $derived(saved);
  let errorText = $derived.by(() => {
    dependOn(saved);
    return "";
  });

  async function save(): Promise<void> {
    const changes = changesOf(path, kind, saved, value);
    errorText = "";
    if (changes.length === 0) return;
    try {
      await file.change(changes);
      announce(t("setting-saved"));
    } catch (error) {
      errorText = errorMessage(error);
    }
  }

  // Closing the page with a key fires no change event, so what was typed last is saved on
  // unmounting.
  let unsaved: ReturnType<typeof changesOf> = [];
  $effect(() => {
    unsaved = errorText ? [] : changesOf(path, kind, saved, value);
  });
  $effect(() => {
    const settingsFile = untrack(() => file);
    return () => {
      if (unsaved.length > 0) settingsFile.change(unsaved).catch(showError);
    };
  });
</script>

<SettingField
  label={t("setting", { key })}
  bind:value
  {options}
  {hint}
  {errorText}
  multiline={kind === "list"}
  numeric={kind === "count"}
  locked={isFileOnly(file, path, kind)}
  placeholder={file.form?.defaults[key]?.toString()}
  onchange={save}
/>
