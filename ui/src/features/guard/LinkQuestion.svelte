<!-- A link names a folder that isn't a project yet. Nothing there has been touched. -->
<script lang="ts">
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";

  const { folder }: { folder: string } = $props();

  const answer = (open: boolean) => (): Promise<unknown> => call("link.answer", { folder, open });
</script>

<Dialog title={t("link-folder-title")} onclose={answer(false)}>
  <p class="dim">{t("link-folder-text")}</p>
  <code class="verbatim selectable">{readable(folder)}</code>
  {#snippet actions()}
    <Button onclick={answer(false)}>{t("cancel")}</Button>
    <Button look="primary" onclick={answer(true)}>{t("open")}</Button>
  {/snippet}
</Dialog>
