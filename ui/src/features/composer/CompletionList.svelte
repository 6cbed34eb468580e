<!-- The list of completions above the composer. -->
<script lang="ts">
  import { displayName } from "../../kit/control-characters";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { t } from "../../kit/i18n";
  import { baseName, parentOf } from "../../kit/paths";
  import { scrollIntoView } from "../../kit/scroll";
  import type { Completion } from "./completion.svelte";

  const { completion, id }: { completion: Completion; id: string } = $props();
</script>

<!-- The focus stays in the message field, whose keys drive the list. -->
<div
  {id}
  role="listbox"
  tabindex="-1"
  aria-label={completion.word?.trigger === "/" ? t("complete-commands") : t("complete-paths")}
  onmousedown={(event) => event.preventDefault()}
>
  {#each completion.options as option, index (index)}
    {const current = $derived(index === completion.index)}
    <button
      id="{id}-{index}"
      class="row"
      role="option"
      tabindex="-1"
      aria-selected={current}
      onclick={() => completion.choose(option)}
      {@attach current && scrollIntoView}
    >
      {#if "entry" in option}
        {const { path, kind } = $derived(option.entry)}
        <FileIcon name={path} folder={kind === "folder"} />
        <span class="one-line">{displayName(baseName(path))}</span>
        <small class="one-line dim">{displayName(parentOf(path))}</small>
      {:else}
        <code class="one-line">/{option.command.name} {option.command.hint ?? ""}</code>
        <small class="one-line dim">{option.command.description.replaceAll("\n", " ")}</small>
      {/if}
    </button>
  {/each}
</div>

<style>
  div {
    position: absolute;
    inset: auto 0 calc(100% + 6px);
    z-index: 10;
    max-height: min(40vh, 8.5 * var(--row));
    padding: 5px;
    overflow-y: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  small {
    flex: 1 1 30%;
    font-size: calc(var(--size) - 1px);
  }
</style>
