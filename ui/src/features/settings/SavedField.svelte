<!-- A field that is saved as soon as it is left. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { announce, report } from "../../kit/toasts.svelte";
  import { describe, t } from "../../kit/words";
  import Field from "./Field.svelte";
  import { changesOf, isOnlyForTheFile, type Kind, textOf } from "./fields";
  import type { SettingsFile } from "./file.svelte";

  interface Props {
    file: SettingsFile;
    path: string[];
    kind: Kind;
    options?: [string, string][];
    hint?: string;
  }
  const { file, path, kind, options, hint }: Props = $props();

  const key = $derived(path.at(-1) ?? "");
  const written = $derived(textOf(file, path, kind));
  const saved = $derived(options ? written.trim().toLowerCase() : written);
  // Both start afresh when the file's value changes.
  let value = $derived(saved);
  let problem = $derived((void saved, ""));

  async function save(): Promise<void> {
    const changes = changesOf(path, kind, saved, value);
    problem = "";
    if (changes.length === 0) return;
    await file.change(changes).then(
      () => announce(t("setting-saved")),
      (failure) => (problem = describe(failure)),
    );
  }

  // Closing the page with a key leaves no field, and so would lose what was typed last.
  let unsaved: ReturnType<typeof changesOf> = [];
  $effect(() => void (unsaved = problem ? [] : changesOf(path, kind, saved, value)));
  $effect(() => {
    const own = untrack(() => file);
    return () => void (unsaved.length > 0 && own.change(unsaved).catch(report));
  });
</script>

<Field
  label={t("setting", { key })}
  bind:value
  {options}
  {hint}
  {problem}
  lines={kind === "list"}
  numeric={kind === "count"}
  locked={isOnlyForTheFile(file, path, kind)}
  placeholder={file.form?.defaults[key]?.toString()}
  onchange={save}
/>
