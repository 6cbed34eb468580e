<!-- Lists the agents, the models or the MCP servers of settings.toml. -->
<script lang="ts">
  import { Pencil, Plus, Trash } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { ask } from "../../kit/prompt.svelte";
  import { showError } from "../../kit/toasts.svelte";
  import { isSignedIn } from "../../model/server-sign-ins.svelte";
  import EntryDialog from "./EntryDialog.svelte";
  import type { Section } from "./fields";
  import type { SettingsFile } from "./settings-file.svelte";

  interface Props {
    file: SettingsFile;
    section: Section;
    title: string;
    /** Further buttons, beside the one that adds an entry. */
    children?: Snippet;
  }
  const { file, section, title, children }: Props = $props();

  const ids = $derived(file.entriesOf(section).map(([id]) => id));
  /**
   * The id of the entry whose dialog is open. It is null for a new entry, and undefined with no
   * dialog.
   */
  let editing: string | null | undefined = $state();
  let buttons: HTMLElement;

  function detailOf(id: string): string {
    const values = ["name", "provider", "model", "command"].map((key) =>
      file.valueAt(section, id, key),
    );
    // Only the host is shown, because the rest of a URL can hold a key.
    const host = /^\w+:\/\/(?:[^/]*@)?([^/?#]*)/.exec(
      String(file.valueAt(section, id, "url")),
    )?.[1];
    return [...values, host].filter(Boolean).join(" · ");
  }

  async function remove(id: string): Promise<void> {
    const text = section === "models" ? t("model-remove-text") : t("setting-remove-text");
    const title = t("model-remove-title", { model: id });
    if (!(await ask({ title, text, yes: t("model-remove"), danger: true }))) return;
    // `model.remove` also deletes the model's key. An entry with an error is no model yet, and has
    // no key.
    if (
      section === "models" &&
      (await call("model.list", {})).listed.some((model) => model.id === id)
    )
      await call("model.remove", { model: id });
    if (section === "mcp" && isSignedIn((await call("mcp.sign_in_states", {}))[id]))
      await call("mcp.sign_out", { server: id }).catch(showError);
    const isDefault =
      section === "agents" && String(file.valueAt("default_agent")).trim().toLowerCase() === id;
    const paths = isDefault ? [[section, id], ["default_agent"]] : [[section, id]];
    await file.change(paths.map((path) => ({ path, value: null })));
    buttons.querySelector("button")?.focus();
  }
</script>

{#if ids.length > 0}
  <ul role="list" aria-label={title}>
    {#each ids as id (id)}
      <li aria-label={id}>
        <div class="verbatim">
          <strong>{id}</strong>
          <p class="dim">{detailOf(id)}</p>
        </div>
        <IconButton
          icon={Pencil}
          label={t("setting-edit", { name: id })}
          onclick={() => (editing = id)}
        />
        <IconButton
          icon={Trash}
          label={t("chip-remove", { path: id })}
          onclick={() => remove(id)}
        />
      </li>
    {/each}
  </ul>
{/if}
<div class="buttons" bind:this={buttons}>
  <Button icon={Plus} onclick={() => (editing = null)}>{t("settings-add", { section })}</Button>
  {@render children?.()}
</div>
{#each editing === undefined ? [] : [editing] as entry (entry)}
  <EntryDialog {file} {section} {entry} onclose={() => (editing = undefined)} />
{/each}

<style>
  li {
    display: flex;
    align-items: center;
    padding: 7px 6px 7px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  li > div {
    flex: 1;
  }
  strong {
    font-weight: 600;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    max-width: 100%;
  }
</style>
