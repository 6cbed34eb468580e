<!-- A button with a text label and an optional icon. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import type { Icon } from "./icon";

  interface Props extends HTMLButtonAttributes {
    look?: "plain" | "primary" | "danger" | "quiet";
    icon?: Icon;
  }
  const { look = "plain", icon: Glyph, children, ...rest }: Props = $props();
</script>

<button type="button" class={look} {...rest}>
  {#if Glyph}<Glyph />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    max-width: 100%;
    height: var(--control);
    padding: 0 12px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 550;
    white-space: nowrap;
    outline-offset: 1px;
  }
  .plain {
    border-color: var(--line);
    background: var(--raised);
  }
  .primary,
  .danger {
    background: var(--accent);
    color: var(--on-accent);
  }
  .danger {
    background: var(--danger);
  }
  .quiet {
    flex: 0 1 auto;
    gap: 4px;
    padding: 0 8px;
    color: var(--dim);
    font-weight: 400;
    outline-offset: -2px;
  }
  button:disabled {
    opacity: 0.45;
  }
  @media (hover: hover) {
    button:enabled:hover {
      background-image: linear-gradient(var(--hover), var(--hover));
    }
  }
</style>
