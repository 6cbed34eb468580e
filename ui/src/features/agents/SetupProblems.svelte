<!-- Mistakes in settings.toml, and a login shell that didn't answer. -->
<script lang="ts">
  import Button from "../../kit/Button.svelte";
  import Notice from "../../kit/Notice.svelte";
  import { describe, t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";

  const problems = $derived(
    [...(agents.survey?.settings_mistakes ?? []), agents.survey?.shell_problem]
      .filter(Boolean)
      .map(describe),
  );
  const text = $derived(problems.join("\n"));
  let dismissed = $state("");
</script>

{#if text && text !== dismissed}
  <Notice {text}>
    <Button onclick={() => agents.refresh(true)}>{t("check-again")}</Button>
    <Button onclick={() => (dismissed = text)}>{t("dismiss")}</Button>
  </Notice>
{/if}
