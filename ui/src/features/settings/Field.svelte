<!-- One setting in a form: its name, its control, and below it a hint or why it was refused. -->
<script lang="ts">
  import { t } from "../../kit/words";

  interface Props {
    label: string;
    value: string;
    /** Makes it a choice: each value with its name. */
    options?: [string, string][];
    lines?: boolean;
    numeric?: boolean;
    /** It can only be changed in the file. */
    locked?: boolean;
    hint?: string;
    placeholder?: string;
    problem?: string;
    /** The user has finished with it. */
    onchange?: () => void;
  }
  let {
    label,
    value = $bindable(),
    options,
    lines,
    numeric,
    locked,
    hint,
    placeholder,
    problem,
    onchange,
  }: Props = $props();

  const id = $props.id();
  const note = $derived(problem || (locked ? t("setting-locked") : hint));
  const shared = $derived({
    id,
    class: "field",
    "aria-describedby": note ? `${id}-note` : undefined,
    "aria-invalid": Boolean(problem),
    onchange,
  });
  const typed = $derived({
    ...shared,
    placeholder,
    readonly: locked,
    spellcheck: false,
    autocapitalize: "off" as const,
  });
</script>

<div class="labelled">
  <label for={id}>{label}</label>
  {#if options}
    <select {...shared} bind:value>
      {#each options as [option, name] (option)}<option value={option}>{name}</option>{/each}
      <!-- What the file has stays on show, even if it is mistaken. -->
      {#if !options.some(([option]) => option === value)}<option {value}>{value}</option>{/if}
    </select>
  {:else if lines}
    <textarea {...typed} rows={Math.min(8, Math.max(2, value.split("\n").length))} bind:value
    ></textarea>
  {:else}
    <input {...typed} inputmode={numeric ? "numeric" : undefined} bind:value />
  {/if}
  {#if note}
    <small
      id="{id}-note"
      class={["verbatim", problem ? "problem" : "dim"]}
      role={problem ? "alert" : undefined}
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
