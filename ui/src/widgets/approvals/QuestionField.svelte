<!-- One field of an agent's question. -->
<script lang="ts">
  import type { QuestionField } from "../../ipc";
  import { t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";

  let {
    field,
    values = $bindable(),
    onenter,
  }: { field: QuestionField; values: string[]; onenter: () => unknown } = $props();

  const name = $props.id();
  const { kind, title, description } = $derived(field);
  const offered = $derived(
    kind === "switch"
      ? [true, false].map((answer) => ({
          id: String(answer),
          name: answer ? t("yes") : t("no"),
          description: null,
        }))
      : field.offered,
  );

  function pick(id: string, checked: boolean): void {
    const others = kind === "many" ? values.filter((other) => other !== id) : [];
    values = checked ? [...others, id] : others;
  }
</script>

{#snippet heading()}
  <strong>{title}</strong>
  {#if description}<span class="dim">{description}</span>{/if}
{/snippet}

{#if offered.length > 0}
  <fieldset>
    <legend class="words">{@render heading()}</legend>
    {#each offered as offer, index (index)}
      <label class="offer">
        <input
          type={kind === "many" ? "checkbox" : "radio"}
          {name}
          checked={values.includes(offer.id)}
          onclick={() =>
            pick(offer.id, !values.includes(offer.id) || (field.required && kind !== "many"))}
        />
        <span class="words">
          {offer.name}
          {#if offer.description}<span class="dim">· {offer.description}</span>{/if}
        </span>
      </label>
    {/each}
  </fieldset>
{:else}
  <label class="labelled">
    <span class="words">{@render heading()}</span>
    <input
      class="field"
      onkeydown={(event) => handleKey(event, { Enter: onenter })}
      type={kind === "secret" ? "password" : "text"}
      bind:value={() => values[0] ?? "", (text) => (values = [text])}
    />
  </label>
{/if}

<style>
  fieldset {
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 2px;
  }
  strong {
    margin-right: 2px;
    font-weight: 600;
  }
  .words {
    overflow-wrap: anywhere;
  }
  .offer {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: var(--row);
  }
</style>
