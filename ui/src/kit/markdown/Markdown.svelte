<!--
  Renders untrusted Markdown. Tokens become elements and text nodes, and no string is parsed as
  HTML.
-->
<script lang="ts">
  import Button from "../Button.svelte";
  import { dependOn } from "../depend-on";
  import { t } from "../i18n";
  import { BlockParser } from "./blocks";
  import type { Links } from "./links";
  import Part from "./Part.svelte";

  interface Props {
    text: string;
    /** Whether more text is still to come. Only a chat message has this property. */
    streaming?: boolean;
    /**
     * Whether the text is a file's, in which harmless HTML is drawn and headings can be linked to.
     */
    file?: boolean;
    links: Links;
  }
  const { text, streaming, file = false, links }: Props = $props();

  /**
   * An unfinished block is redrawn whole, so redraws pause a millisecond for each this many
   * characters.
   */
  const CHARACTERS_PER_MS = 500;

  /**
   * A text longer than this, which only a runaway agent writes, is drawn in steps. Drawing it at
   * once would freeze every tab.
   */
  const MAX_LENGTH_AT_ONCE = 2_000_000;
  const STEP_LENGTH = 100_000;
  let requestedLength = $state(STEP_LENGTH);
  const remainingLength = $derived(
    !streaming && text.length > MAX_LENGTH_AT_ONCE ? text.length - requestedLength : 0,
  );

  /**
   * The text that stays on screen until the next frame, so that a flood of chunks is drawn once a
   * frame.
   */
  let frozenText: string | null = $state(null);
  let drawnText = "";
  const shown = $derived(
    streaming ? (frozenText ?? text) : remainingLength > 0 ? text.slice(0, requestedLength) : text,
  );
  /**
   * While an overlong text streams, only its end shows: between one and two times this many
   * characters.
   */
  const TAIL_LENGTH = 20_000;
  const skipped = $derived(
    streaming && shown.length > MAX_LENGTH_AT_ONCE
      ? shown.length - (shown.length % TAIL_LENGTH) - TAIL_LENGTH
      : 0,
  );
  const inChat = $derived(streaming !== undefined);
  /**
   * The parser is replaced when `skipped` changes, because its cache depends on where the text
   * starts.
   */
  const parser = $derived.by(() => {
    dependOn(skipped);
    return new BlockParser({ breaks: inChat, file });
  });
  const parts = $derived(parser.parse(shown.slice(skipped), streaming ?? false));
  /** A reply of up to this many parts, as nearly all are, never has a part unmounted. */
  const MAX_ALWAYS_MOUNTED = 4;
  const unmountableCount = $derived(
    streaming && parts.length > MAX_ALWAYS_MOUNTED ? parts.length - 2 : 0,
  );

  $effect(() => {
    if (!streaming || shown === drawnText) return;
    drawnText = shown;
    frozenText = shown;
    const pause = Math.floor((shown.length - skipped - parser.settledLength) / CHARACTERS_PER_MS);
    requestAnimationFrame(() => setTimeout(() => (frozenText = null), pause));
  });
</script>

<div class="markdown selectable">
  {#if skipped > 0}<p class="dim">{t("only-the-end")}</p>{/if}
  <svelte:boundary>
    {#each parts as tokens, index (index)}<Part
        {tokens}
        {links}
        mayUnmount={index < unmountableCount}
      />{/each}
    {#snippet failed()}<p class="verbatim">{text}</p>{/snippet}
  </svelte:boundary>
  {#if remainingLength > 0}
    <Button look="quiet" onclick={() => (requestedLength += STEP_LENGTH)}>
      {t("show-more", { count: remainingLength })}
    </Button>
  {/if}
</div>

<style>
  .markdown {
    font-size: var(--size-reading);
    line-height: 1.55;
    overflow-wrap: anywhere;
  }
  .markdown > :global(.part + .part),
  .markdown > :global(.part > * + *),
  .markdown
    :global(
      :is(blockquote, li, details, div, td)
        > *
        + :is(p, ul, ol, figure, blockquote, details, .table)
    ) {
    margin-top: 10px;
  }
  .markdown :global {
    :is(h1, h2, h3, h4, h5, h6) {
      font-size: 1em;
      font-weight: 650;
      line-height: 1.3;
    }
    * + :is(h1, h2, h3, h4, h5, h6),
    .part + .part > :is(h1, h2, h3, h4, h5, h6) {
      margin-top: 18px;
    }
    h1 {
      font-size: 1.4em;
    }
    h2 {
      font-size: 1.2em;
    }
    strong,
    th {
      font-weight: 620;
      word-spacing: 0.06em;
    }
    :is(ul, ol) {
      padding-left: 1.7em;
    }
    li + li {
      margin-top: 3px;
    }
    li::marker {
      color: var(--dim);
    }
    li:has(> [role="img"]) {
      list-style: none;
    }
    li > [role="img"] > svg {
      margin: 0 5px 0 calc(-5px - var(--icon));
      vertical-align: -2px;
    }
    :not(pre) > code {
      padding: 1px 4px;
      border-radius: 4px;
      background: var(--hover);
    }
    blockquote {
      padding-left: 12px;
      border-left: 3px solid var(--line);
      color: var(--dim);
    }
    hr {
      border: 0;
      border-top: 1px solid var(--line);
    }
    a {
      color: var(--accent);
      text-underline-offset: 2px;
    }
    img {
      max-width: 100%;
    }
    img[width] {
      height: auto;
    }
    summary {
      border-radius: 4px;
      cursor: pointer;
      outline-offset: 1px;
    }
    summary > :is(p, h1, h2, h3, h4, h5, h6) {
      display: inline;
    }
    dd {
      padding-left: 1.7em;
    }
    :not(figure) > pre {
      overflow-x: auto;
    }
    :is([data-anchor], [data-slug]):focus {
      outline: none;
    }
    .long {
      content-visibility: auto;
      contain-intrinsic-size: auto 2000px;
    }
    .table {
      overflow-x: auto;
    }
    table {
      border-collapse: collapse;
      font-size: var(--size);
      overflow-wrap: normal;
    }
    :is(th, td) {
      padding: 5px 10px;
      border: 1px solid var(--line);
      text-align: start;
    }
    th {
      background: var(--sunken);
    }
  }
</style>
