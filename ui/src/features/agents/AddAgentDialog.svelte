<!-- Adds an ACP agent of the user's own to settings.toml. -->
<script lang="ts">
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import Dialog from "../../kit/Dialog.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";
  import { agents } from "../../model/agents.svelte";

  const { onclose }: { onclose: () => void } = $props();

  let name = $state("");
  let command = $state("");
  let argumentLines = $state("");
  let errorText = $state("");

  async function add(): Promise<void> {
    const args = argumentLines
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    try {
      const agent = await call("agent.add", { agent: { name, command, args } });
      onclose();
      await agents.refresh();
      if (agents.find(agent)?.program) void call("agent.check", { agent });
    } catch (error) {
      errorText = errorMessage(error);
    }
  }

  const onkeydown = (event: KeyboardEvent): unknown => handleKey(event, { Enter: add });
</script>

<Dialog title={t("agent-add")} {onclose}>
  <p class="dim verbatim">
    {t("agent-add-text", { file: displayName(agents.survey?.settings_file ?? "") })}
  </p>
  <label class="labelled">{t("name")}<input class="field" bind:value={name} {onkeydown} /></label>
  <label class="labelled">
    {t("agent-command")}
    <input class="field" spellcheck="false" autocapitalize="off" bind:value={command} {onkeydown} />
  </label>
  <label class="labelled">
    {t("agent-arguments")}
    <textarea
      class="field"
      rows="3"
      spellcheck="false"
      autocapitalize="off"
      bind:value={argumentLines}></textarea>
  </label>
  {#if errorText}<p class="error verbatim" role="alert">{errorText}</p>{/if}
  {#snippet actions()}
    <Button onclick={onclose}>{t("cancel")}</Button>
    <Button look="primary" onclick={add}>{t("add")}</Button>
  {/snippet}
</Dialog>

<style>
  textarea {
    height: auto;
    padding-block: 5px;
    resize: none;
  }
</style>
