<!-- Untrusted Markdown. Tokens become elements and text nodes; no string is ever parsed as HTML. -->
<script lang="ts">
  import Button from "../Button.svelte";
  import { t } from "../words";
  import { Blocks } from "./blocks";
  import type { Links } from "./links";
  import Part from "./Part.svelte";

  interface Props {
    text: string;
    /** Given for a chat message: whether more of it is to come. */
    growing?: boolean;
    /** It is a file's text, in which harmless HTML is drawn and headings can be linked to. */
    file?: boolean;
    links: Links;
  }
  const { text, growing, file = false, links }: Props = $props();

  /** One enormous block is drawn whole each time, so the longer it is, the less often. */
  const CHARACTERS_PER_MS = 500;

  /** Drawing all of a longer text, which only a runaway agent writes, would freeze every tab. */
  const MOST_AT_ONCE = 2_000_000;
  const STEP = 100_000;
  let asked = $state(STEP);
  const left = $derived(!growing && text.length > MOST_AT_ONCE ? text.length - asked : 0);

  /** What shows until the next frame, so that a flood of chunks is drawn once a frame. */
  let held: string | null = $state(null);
  let drawn = "";
  const shown = $derived(growing ? (held ?? text) : left > 0 ? text.slice(0, asked) : text);
  /** While such a text grows, between one and two of these show, from its end. */
  const TAIL = 20_000;
  const skipped = $derived(
    growing && shown.length > MOST_AT_ONCE ? shown.length - (shown.length % TAIL) - TAIL : 0,
  );
  const inChat = $derived(growing !== undefined);
  /** What it has read holds only while the text starts at the same place. */
  const blocks = $derived.by(() => {
    void skipped;
    return new Blocks({ breaks: inChat, file });
  });
  const parts = $derived(blocks.read(shown.slice(skipped), growing ?? false));
  /** Any usual reply stays whole. */
  const WHOLE_PARTS = 4;
  const emptiable = $derived(growing && parts.length > WHOLE_PARTS ? parts.length - 2 : 0);

  $effect(() => {
    if (!growing || shown === drawn) return;
    held = drawn = shown;
    const pause = Math.floor((shown.length - skipped - blocks.settledLength) / CHARACTERS_PER_MS);
    requestAnimationFrame(() => setTimeout(() => (held = null), pause));
  });
</script>

<div class="markdown selectable">
  {#if skipped > 0}<p class="dim">{t("only-the-end")}</p>{/if}
  <svelte:boundary>
    {#each parts as tokens, index (index)}<Part
        {tokens}
        {links}
        mayEmpty={index < emptiable}
      />{/each}
    {#snippet failed()}<p class="verbatim">{text}</p>{/snippet}
  </svelte:boundary>
  {#if left > 0}
    <Button look="quiet" onclick={() => (asked += STEP)}>{t("show-more", { count: left })}</Button>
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
