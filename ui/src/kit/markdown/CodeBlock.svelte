<script lang="ts">
  import CopyButton from "../CopyButton.svelte";
  import type { Span } from "../highlight";
  import { t } from "../words";

  const { code, language }: { code: string; language: string } = $props();

  /** Code past this is shown plain. */
  const MOST_HIGHLIGHTED = 40_000;
  /** While code streams in, its colours catch up this often. */
  const PAUSE_MS = 150;

  let coloured: { code: string; spans: Span[] } = $state.raw({ code: "", spans: [] });
  let working = $state(false);
  const wanted = $derived(language ? code.slice(0, MOST_HIGHLIGHTED) : "");
  const spans = $derived(code.startsWith(coloured.code) ? coloured.spans : []);

  $effect(() => {
    if (!working && wanted !== coloured.code) void colour(wanted);
  });

  async function colour(text: string): Promise<void> {
    working = true;
    const { highlight } = await import("../highlight");
    coloured = { code: text, spans: await highlight(text, language) };
    setTimeout(() => (working = false), PAUSE_MS);
  }
</script>

<figure>
  <figcaption>
    <span class="dim one-line">{language}</span>
    <CopyButton text={code} label={t("copy-code")} />
  </figcaption>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <pre tabindex="0"><code
      >{#each spans as span, index (index)}<span class={span.classes}>{span.text}</span
        >{/each}{spans.length > 0 ? code.slice(coloured.code.length) : code}</code
    ></pre>
</figure>

<style>
  figure {
    border: 1px solid var(--line);
    border-radius: 9px;
    background: var(--sunken);
  }
  figcaption {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 3px 4px 0 12px;
    font-size: calc(var(--size) - 1px);
    -webkit-user-select: none;
    user-select: none;
  }
  pre {
    padding: 0 12px 10px;
    overflow-x: auto;
    overflow-wrap: normal;
    border-radius: 9px;
  }
</style>
