<!-- The scrolling frame around an image or a PDF, with a footer of facts and buttons. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { t } from "../../kit/i18n";

  interface Props {
    name: string;
    /** The width that is available to the content. */
    width?: number;
    children: Snippet;
    footer: Snippet;
  }
  let { name, width = $bindable(0), children, footer }: Props = $props();

  const PADDING = 12;
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div
  class="stage"
  role="group"
  aria-label={t("contents-of", { name })}
  tabindex="0"
  bind:clientWidth={null, (outer: number) => (width = outer - 2 * PADDING)}
  style:padding="{PADDING}px"
>
  {@render children()}
</div>
<div class="footer dim">{@render footer()}</div>

<style>
  .stage {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 12px;
    min-height: 0;
    overflow: auto scroll;
    background: var(--sunken);
  }
  .footer {
    display: flex;
    align-items: center;
    padding: 1px 5px 1px 13px;
    border-top: 1px solid var(--line);
    font-size: calc(var(--size) - 1px);
  }
  .footer > :global(span) {
    flex: 1;
  }
</style>
