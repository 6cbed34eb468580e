<!-- Shows the errors in settings.toml, and that the login shell didn't answer. -->
<script lang="ts">
  import Button from "../../kit/Button.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import Notice from "../../kit/Notice.svelte";
  import { agents } from "../../model/agents.svelte";

  const messages = $derived(
    [...(agents.survey?.settings_mistakes ?? []), agents.survey?.shell_error]
      .filter(Boolean)
      .map(errorMessage),
  );
  const text = $derived(messages.join("\n"));
  let dismissedText = $state("");
</script>

{#if text && text !== dismissedText}
  <Notice {text}>
    <Button onclick={() => agents.refresh(true)}>{t("check-again")}</Button>
    <Button onclick={() => (dismissedText = text)}>{t("dismiss")}</Button>
  </Notice>
{/if}
