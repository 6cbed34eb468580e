<!-- One setting in a form: its label, its control, and below it a hint or an error. -->
<script lang="ts">
  import { t } from "../../kit/i18n";

  interface Props {
    label: string;
    value: string;
    /** The values to choose from, each with its name. Giving these makes the control a select. */
    options?: [string, string][];
    multiline?: boolean;
    numeric?: boolean;
    /** Whether the value can only be changed in the file. */
    locked?: boolean;
    hint?: string;
    placeholder?: string;
    errorText?: string;
    /** Called when the user has finished editing. */
    onchange?: () => void;
  }
  let {
    label,
    value = $bindable(),
    options,
    multiline,
    numeric,
    locked,
    hint,
    placeholder,
    errorText,
    onchange,
  }: Props = $props();

  const id = $props.id();
  const note = $derived(errorText || (locked ? t("setting-locked") : hint));
  const commonAttributes = $derived({
    id,
    class: "field",
    "aria-describedby": note ? `${id}-note` : undefined,
    "aria-invalid": Boolean(errorText),
    onchange,
  });
  const textAttributes = $derived({
    ...commonAttributes,
    placeholder,
    readonly: locked,
    spellcheck: false,
    autocapitalize: "off" as const,
  });
</script>

<div class="labelled">
  <label for={id}>{label}</label>
  {#if options}
    <select {...commonAttributes} bind:value>
      {#each options as [option, name] (option)}<option value={option}>{name}</option>{/each}
      <!-- The file's value is shown even if it isn't a valid option. -->
      {#if !options.some(([option]) => option === value)}<option {value}>{value}</option>{/if}
    </select>
  {:else if multiline}
    <textarea
      {...textAttributes}
      rows={Math.min(8, Math.max(2, value.split("\n").length))}
      bind:value></textarea>
  {:else}
    <input {...textAttributes} inputmode={numeric ? "numeric" : undefined} bind:value />
  {/if}
  {#if note}
    <small
      id="{id}-note"
      class={["verbatim", errorText ? "error" : "dim"]}
      role={errorText ? "alert" : undefined}
    >
      {note}
    </small>
  {/if}
</div>

<style>
  div,
  div > :global(.field) {
    width: 100%;
  }
  div {
    align-content: start;
  }
  small {
    font-size: calc(var(--size) - 1px);
  }
</style>
