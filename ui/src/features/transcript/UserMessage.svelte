<script lang="ts">
  import { Braces } from "@lucide/svelte";
  import type { Entry } from "../../ipc";
  import Chip from "../../kit/Chip.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { t } from "../../kit/words";

  const { message, links }: { message: Extract<Entry, { type: "user" }>; links: Links } = $props();

  let showHidden = $state(false);
</script>

<div class="line">
  <article aria-label={t("you")}>
    <p class="verbatim selectable">{message.text}</p>
    {#if message.context_files.length > 0}
      <div class="carried">
        <ul role="list" aria-label={t("attached")}>
          {#each message.context_files as file (file.path)}<Chip
              path={file.path}
              folder={file.is_directory}
              find={links.find}
            />{/each}
        </ul>
        {#if message.hidden}
          <IconButton
            icon={Braces}
            label={t("hidden-block")}
            aria-expanded={showHidden}
            small
            onclick={() => (showHidden = !showHidden)}
          />
        {/if}
      </div>
    {/if}
    {#if showHidden}<pre class="verbatim selectable dim">{message.hidden}</pre>{/if}
  </article>
</div>

<style>
  .line {
    display: flex;
    justify-content: flex-end;
    padding: 18px 0 10px 10%;
  }
  article {
    display: grid;
    gap: 9px;
    padding: 9px 13px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: color-mix(in srgb, var(--text) 4%, var(--background));
  }
  p {
    font-size: var(--size-reading);
  }
  .carried {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 6px;
    margin-right: -5px;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    padding: 0;
  }
</style>
