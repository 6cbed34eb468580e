<!-- A search box at the top of the sidebar, whose keys drive the list below it. -->
<script lang="ts">
  import { Search, X } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { t } from "./i18n";
  import IconButton from "./IconButton.svelte";
  import { type Bindings, handleKey } from "./keys";

  interface Props {
    label: string;
    query: string;
    /** The list of results, while there are any. */
    results?: { activeId: () => string | undefined; keys: () => Bindings };
    /** The element id of the list of results. */
    id: string;
    /** Called when the user presses the down arrow and there are no results. */
    onleave: () => void;
    onfocus?: () => void;
    /** The button that shows while the box is empty. */
    children: Snippet;
  }
  let { label, query = $bindable(), results, id, onleave, onfocus, children }: Props = $props();

  let input: HTMLInputElement;

  export function focus(): void {
    input.focus();
    input.select();
  }

  function clear(): void {
    query = "";
    input.focus();
  }
</script>

<div>
  <label class="field">
    <Search color="var(--dim)" />
    <input
      bind:this={input}
      bind:value={query}
      role="searchbox"
      aria-label={label}
      aria-controls={results && id}
      aria-activedescendant={results?.activeId()}
      placeholder={label}
      spellcheck="false"
      autocapitalize="off"
      {onfocus}
      onkeydown={(event) =>
        handleKey(event, { ArrowDown: onleave, Escape: clear, ...results?.keys() })}
    />
  </label>
  {#if query}
    <IconButton icon={X} label={t("search-clear")} onclick={clear} />
  {:else}
    {@render children()}
  {/if}
</div>

<style>
  div,
  label {
    display: flex;
    align-items: center;
  }
  div {
    gap: 3px;
    padding: 0 5px 6px 8px;
  }
  label {
    flex: 1;
    gap: 7px;
    padding: 0 8px;
  }
  input {
    flex: 1;
    height: 100%;
    outline: none;
  }
</style>
