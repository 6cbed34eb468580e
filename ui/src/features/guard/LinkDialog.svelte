<!--
  Asks whether to open a folder that a link names, and that isn't a project yet. Nothing in it has
  been touched.
-->
<script lang="ts">
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import Dialog from "../../kit/Dialog.svelte";
  import { t } from "../../kit/i18n";

  const { folder }: { folder: string } = $props();

  const answer = (open: boolean) => (): Promise<unknown> => call("link.answer", { folder, open });
</script>

<Dialog title={t("link-folder-title")} onclose={answer(false)}>
  <p class="dim">{t("link-folder-text")}</p>
  <code class="verbatim selectable">{displayName(folder)}</code>
  {#snippet actions()}
    <Button onclick={answer(false)}>{t("cancel")}</Button>
    <Button look="primary" onclick={answer(true)}>{t("open")}</Button>
  {/snippet}
</Dialog>
