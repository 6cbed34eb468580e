<script lang="ts">
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";
  import { asking } from "./question.svelte";
  import { t } from "./words";
</script>

{#each asking.current ? [asking.current] : [] as question (question)}
  <Dialog title={question.title} onclose={() => question.answer(false)}>
    {#if question.text}<p class="dim verbatim">{question.text}</p>{/if}
    {#if question.detail}<code class="verbatim selectable">{question.detail}</code>{/if}
    {#snippet actions()}
      <Button onclick={() => question.answer(false)}>{t("cancel")}</Button>
      <Button look={question.danger ? "danger" : "primary"} onclick={() => question.answer(true)}>
        {question.yes}
      </Button>
    {/snippet}
  </Dialog>
{/each}

<style>
  code {
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
