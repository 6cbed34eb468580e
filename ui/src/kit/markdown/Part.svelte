<!--
  One part of a long text. A streaming reply unmounts the content of parts that are far out of view,
  so that the cost of a chunk doesn't grow with the reply.
-->
<script lang="ts">
  import type { Token } from "marked";
  import type { Links } from "./links";
  import Tokens from "./Tokens.svelte";

  interface Props {
    tokens: Token[];
    links: Links;
    mayUnmount: boolean;
  }
  const { tokens, links, mayUnmount }: Props = $props();

  /** The height that the part had, while its content is unmounted. */
  let height: number | null = $state(null);

  function unmountOffScreen(part: HTMLElement): () => void {
    const observer = new IntersectionObserver(
      (changes) => {
        const isSelected = getSelection()?.containsNode(part, true);
        // The observer's own measurement is used, since measuring again would lay out the text for
        // each part.
        for (const { isIntersecting, boundingClientRect } of changes)
          height = isIntersecting || isSelected ? null : boundingClientRect.height || null;
      },
      { root: part.closest("[role=log]"), rootMargin: "200% 0px" },
    );
    observer.observe(part);
    return () => {
      observer.disconnect();
      height = null;
    };
  }
</script>

<div class="part" style:height={height && `${height}px`} {@attach mayUnmount && unmountOffScreen}>
  {#if height === null}<Tokens {tokens} {links} />{/if}
</div>
