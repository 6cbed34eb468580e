<!-- A row with a checkbox. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    checked: boolean;
    label?: string;
    disabled?: boolean;
    children: Snippet;
  }
  let { checked = $bindable(), label, disabled = false, children }: Props = $props();
</script>

<label class="row">
  <input type="checkbox" aria-label={label} bind:checked {disabled} />
  {@render children()}
</label>

<style>
  input:disabled {
    opacity: 0.4;
  }
</style>
