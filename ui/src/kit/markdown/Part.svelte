<!-- One part of a long text. A streaming reply empties those that are far out of view, so that a chunk's cost doesn't grow with it. -->
<script lang="ts">
  import type { Token } from "marked";
  import type { Links } from "./links";
  import Tokens from "./Tokens.svelte";

  interface Props {
    tokens: Token[];
    links: Links;
    mayEmpty: boolean;
  }
  const { tokens, links, mayEmpty }: Props = $props();

  /** While it is empty, the height that it had. */
  let height: number | null = $state(null);

  function watch(part: HTMLElement): () => void {
    const observer = new IntersectionObserver(
      (changes) => {
        const isSelected = getSelection()?.containsNode(part, true);
        // Measuring here would lay the text out again for each part that is emptied.
        for (const { isIntersecting, boundingClientRect } of changes)
          height = isIntersecting || isSelected ? null : boundingClientRect.height || null;
      },
      { root: part.closest("[role=log]"), rootMargin: "200% 0px" },
    );
    observer.observe(part);
    return () => (observer.disconnect(), (height = null));
  }
</script>

<div class="part" style:height={height && `${height}px`} {@attach mayEmpty && watch}>
  {#if height === null}<Tokens {tokens} {links} />{/if}
</div>
