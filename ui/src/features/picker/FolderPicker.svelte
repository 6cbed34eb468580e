<!-- The dialog in which the user chooses a folder. -->
<script lang="ts">
  import { AppWindow, CircleExclamationPoint, FolderPlus } from "@lucide/svelte";
  import { onMount } from "svelte";
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import Dialog from "../../kit/Dialog.svelte";
  import { t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";
  import type { FolderRequest } from "../../widgets/folder-picker.svelte";
  import Breadcrumbs from "./Breadcrumbs.svelte";
  import FolderList from "./FolderList.svelte";
  import { PickerState } from "./picker.svelte";

  interface Props extends FolderRequest {
    onclose: () => void;
  }
  const { title, action, start = null, recent = [], onchoose, onclose }: Props = $props();

  const picker = new PickerState();
  let pathField: HTMLInputElement | undefined = $state();
  /** The new folder's name while one is being created, or else null. */
  let newName: string | null = $state(null);

  onMount(() => void picker.go(start));

  async function choose(path: string | Promise<string | null>): Promise<void> {
    await picker.attempt(async () => {
      const chosen = await path;
      if (chosen === null) return;
      await onchoose(chosen);
      onclose();
    });
  }

  async function create(): Promise<void> {
    if (await picker.attempt(() => picker.create(newName ?? ""))) stopCreating();
  }

  function stopCreating(): void {
    newName = null;
    pathField?.focus();
  }

  const browse = (): Promise<void> => picker.browse();
</script>

<Dialog {title} wide {onclose}>
  <div class="line">
    <input
      class="field"
      aria-label={t("picker-path")}
      placeholder={t("picker-path-placeholder")}
      spellcheck="false"
      autocapitalize="off"
      bind:this={pathField}
      bind:value={picker.typedPath}
      onkeydown={(event) =>
        handleKey(event, { Enter: () => choose(picker.choice()), ArrowDown: browse })}
    />
    <Button onclick={browse}>{t("picker-browse")}</Button>
  </div>

  {#if recent.length > 0}
    <div class="line recent" role="group" aria-label={t("recent")}>
      <span class="dim" aria-hidden="true">{t("recent")}</span>
      {#each recent as project (project.id)}
        <Button title={displayName(project.path)} onclick={() => choose(project.path)}>
          {displayName(project.name)}
        </Button>
      {/each}
    </div>
  {/if}

  <div class="browser">
    <Breadcrumbs {picker} />
    <FolderList {picker} onchoose={choose} />
  </div>

  {#if newName !== null}
    <div class="line">
      <input
        class="field"
        aria-label={t("picker-new-name")}
        placeholder={t("picker-new-name")}
        spellcheck="false"
        bind:value={newName}
        onkeydown={(event) => handleKey(event, { Enter: create, Escape: stopCreating })}
        {@attach (field) => field.focus()}
      />
      <Button onclick={create}>{t("create")}</Button>
    </div>
  {/if}
  {#if picker.errorText}<p class="line error verbatim selectable" role="alert">
      <CircleExclamationPoint />{picker.errorText}
    </p>{/if}

  {#snippet actions()}
    <div class="others">
      <Button look="quiet" icon={FolderPlus} onclick={() => (newName = "")}>
        {t("new-folder")}
      </Button>
      <Button
        look="quiet"
        icon={AppWindow}
        onclick={() => choose(call("window.choose_folder", {}))}
      >
        {t("picker-system")}
      </Button>
    </div>
    <Button onclick={onclose}>{t("cancel")}</Button>
    <Button look="primary" disabled={picker.hasNoChoice} onclick={() => choose(picker.choice())}>
      {action}
    </Button>
  {/snippet}
</Dialog>

<style>
  .line {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
  }
  .line input {
    flex: 1;
  }
  .recent {
    overflow-x: auto;
  }
  .recent span {
    flex: none;
  }
  .browser {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 200px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 9px;
    background: var(--background);
  }
  .others {
    display: flex;
    flex: 1 0 auto;
    margin-left: -8px;
  }
  @media (max-width: 560px) {
    .others {
      width: 100%;
    }
  }
</style>
