<!-- Shows its children, as a link if `text` turns out to name a file. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Links, LinkTarget } from "./markdown/links";

  interface Props {
    text: string | null;
    find: Links["find"];
    /** Leaves out the link colour. */
    plain?: boolean;
    children: Snippet;
  }
  const { text, find, plain = false, children }: Props = $props();

  // Props are read again with every streamed chunk. The derived value spares a disk lookup each
  // time.
  const path = $derived(text);
  let target: LinkTarget | null = $state.raw(null);

  $effect(() => {
    const requestedPath = path;
    target = null;
    if (!requestedPath) return;
    void find(requestedPath).then((found) => {
      if (requestedPath === path) target = found;
    });
  });
</script>

{#if target}
  <span
    role="link"
    tabindex="0"
    class={{ coloured: !plain }}
    onclick={target.open}
    oncontextmenu={target.showMenu}
    onkeydown={(event) => event.key === "Enter" && target?.open()}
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
