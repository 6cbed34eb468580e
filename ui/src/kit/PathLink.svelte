<!-- Its content, which becomes a link if `text` turns out to name a file of the project. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Links, Place } from "./markdown/links";

  interface Props {
    text: string | null;
    find: Links["find"];
    /** Without a link's colour. */
    plain?: boolean;
    children: Snippet;
  }
  const { text, find, plain = false, children }: Props = $props();

  // Props are read again with every streamed chunk, and the disk must not be.
  const wanted = $derived(text);
  let place: Place | null = $state.raw(null);

  $effect(() => {
    const asked = wanted;
    place = null;
    if (asked) void find(asked).then((found) => asked === wanted && (place = found));
  });
</script>

{#if place}
  <span
    role="link"
    tabindex="0"
    class={{ coloured: !plain }}
    onclick={place.open}
    oncontextmenu={place.showMenu}
    onkeydown={(event) => event.key === "Enter" && place?.open()}
  >
    {@render children()}
  </span>
{:else}
  {@render children()}
{/if}

<style>
  span {
    cursor: pointer;
    outline-offset: 0;
    text-underline-offset: 3px;
  }
  .coloured {
    color: var(--accent);
  }
  .coloured,
  span:hover {
    text-decoration: underline dotted;
  }
</style>
