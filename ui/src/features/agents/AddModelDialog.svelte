<!-- Gives the built-in agent a model: one that runs on this machine, or a provider's. -->
<script lang="ts">
  import { List, Radar } from "@lucide/svelte";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";
  import Spinner from "../../kit/Spinner.svelte";
  import { ModelForm } from "./model-form.svelte";

  const { onclose }: { onclose: () => void } = $props();

  const form = new ModelForm(() => onclose());
  const { draft } = form;
  const onEnter = (run: () => unknown) => (event: KeyboardEvent) =>
    handleKey(event, { Enter: run });
  const listOrAdd = (): Promise<void> => (draft.name.trim() ? form.add() : form.listOffered());
</script>

<Dialog title={t("model-add")} {onclose}>
  <Button icon={Radar} onclick={() => form.findLocalModels()}>{t("model-look")}</Button>
  {#each form.local ?? [] as { server, models } (server.address)}
    <div class="labelled" role="group" aria-label={server.name}>
      <p class="dim">{t("model-local", { server: server.name, count: models.length })}</p>
      <div class="offers">
        {#each models as name, index (index)}
          <Button onclick={() => form.add({ ...server, key: "", name })}>
            <span class="one-line">{name}</span>
          </Button>
        {/each}
      </div>
    </div>
  {/each}
  {#if form.local?.length === 0}<p class="dim" role="status">{t("model-local-none")}</p>{/if}
  <hr />
  <label class="labelled">
    {t("model-provider")}
    <select class="field" bind:value={() => draft.provider, (id) => form.chooseProvider(id)}>
      {#each form.providers as { id } (id)}<option value={id}>
          {t("provider", { id })}
        </option>{/each}
    </select>
  </label>
  {#if form.provider && !form.provider.needs_key}
    <label class="labelled">
      {t("model-address")}
      <input
        class="field"
        spellcheck="false"
        autocapitalize="off"
        placeholder={form.provider.address ?? t("model-address-example")}
        bind:value={draft.address}
        onkeydown={onEnter(listOrAdd)}
      />
    </label>
  {/if}
  <div class="labelled">
    <label class="labelled">
      {t("model-key")}
      <input
        class="field"
        type="password"
        autocomplete="off"
        aria-describedby="key-note"
        bind:value={draft.key}
        onkeydown={onEnter(listOrAdd)}
      />
    </label>
    <small id="key-note" class="dim">
      {form.provider?.noticed
        ? t("model-key-noticed", { variable: form.provider.noticed })
        : t("model-key-note", { needed: String(form.provider?.needs_key) })}
    </small>
  </div>
  <div class="pair">
    <label class="labelled">
      {t("model-name")}
      <input
        class="field"
        spellcheck="false"
        autocapitalize="off"
        bind:value={draft.name}
        onkeydown={onEnter(listOrAdd)}
      />
    </label>
    <Button icon={List} onclick={() => form.listOffered()}>{t("model-list")}</Button>
  </div>
  {#if form.matching.length > 0}
    <div class="offers" role="group" aria-label={t("model-offered")}>
      {#each form.matching as name, index (index)}
        <Button aria-pressed={name === draft.name} onclick={() => (draft.name = name)}>
          <span class="one-line">{name}</span>
        </Button>
      {/each}
    </div>
  {:else if form.offered?.length === 0}
    <p class="dim" role="status">{t("model-offered-none")}</p>
  {/if}
  {#if form.busy}<p class="busy dim" role="status"><Spinner />{t("model-asking")}</p>{/if}
  {#if form.errorText}<p class="error verbatim selectable" role="alert">{form.errorText}</p>{/if}
  {#snippet actions()}
    <Button onclick={onclose}>{t("cancel")}</Button>
    <Button look="primary" onclick={() => form.add()}>{t("add")}</Button>
  {/snippet}
</Dialog>

<style>
  hr {
    width: 100%;
    margin: 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
  .field {
    width: 100%;
  }
  select {
    color: inherit;
    font: inherit;
  }
  .pair {
    display: flex;
    align-items: end;
    gap: 8px;
  }
  .pair > label {
    flex: 1;
  }
  .offers {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 6px;
    max-height: 140px;
    margin: -3px;
    padding: 3px;
    overflow-y: auto;
  }
  .offers > :global([aria-pressed="true"]) {
    border-color: var(--accent);
    background: var(--selected);
  }
  .busy {
    display: flex;
    align-items: center;
    gap: 7px;
  }
</style>
