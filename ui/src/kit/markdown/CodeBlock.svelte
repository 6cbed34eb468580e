<!-- A fenced block of code, with syntax highlighting and a copy button. -->
<script lang="ts">
  import CopyButton from "../CopyButton.svelte";
  import type { Span } from "../highlight";
  import { t } from "../i18n";

  const { code, language }: { code: string; language: string } = $props();

  /** Code past this many characters is not highlighted. */
  const MAX_HIGHLIGHTED_LENGTH = 40_000;
  /** While code streams in, it is highlighted again at most this often. */
  const THROTTLE_MS = 150;

  let highlighted: { code: string; spans: Span[] } = $state.raw({ code: "", spans: [] });
  let throttled = $state(false);
  const toHighlight = $derived(language ? code.slice(0, MAX_HIGHLIGHTED_LENGTH) : "");
  const spans = $derived(code.startsWith(highlighted.code) ? highlighted.spans : []);

  $effect(() => {
    if (!throttled && toHighlight !== highlighted.code) void updateHighlight(toHighlight);
  });

  async function updateHighlight(text: string): Promise<void> {
    throttled = true;
    const { highlight } = await import("../highlight");
    highlighted = { code: text, spans: await highlight(text, language) };
    setTimeout(() => (throttled = false), THROTTLE_MS);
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
        >{/each}{spans.length > 0 ? code.slice(highlighted.code.length) : code}</code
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
