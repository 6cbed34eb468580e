<!-- Mistakes in settings.toml, and a login shell that didn't answer. -->
<script lang="ts">
  import { TriangleExclamationPoint } from "@lucide/svelte";
  import Button from "../../kit/Button.svelte";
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
  <div role="alert">
    <TriangleExclamationPoint color="var(--warning)" />
    <p class="verbatim selectable">{text}</p>
    <Button onclick={() => agents.refresh(true)}>{t("check-again")}</Button>
    <Button onclick={() => (dismissed = text)}>{t("dismiss")}</Button>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 8px;
    padding: 6px 12px;
    border-bottom: 1px solid var(--line);
    background: color-mix(in srgb, var(--warning) 10%, var(--background));
  }
  p {
    flex: 1 1 280px;
    max-height: 20vh;
    overflow-y: auto;
  }
</style>
