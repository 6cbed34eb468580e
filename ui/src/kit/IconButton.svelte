<!-- A button that shows only an icon. Its label is its tooltip and its accessible name. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import type { Icon } from "./icon";

  interface Props extends HTMLButtonAttributes {
    icon: Icon;
    label: string;
    primary?: boolean;
    /** Makes the button smaller for a mouse. For touch it keeps its size. */
    small?: boolean;
  }
  const { icon: Glyph, label, primary = false, small = false, ...rest }: Props = $props();
</script>

<button type="button" aria-label={label} title={label} class={{ primary, small }} {...rest}>
  <Glyph />
</button>

<style>
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--control);
    height: var(--control);
    border-radius: var(--radius);
    color: var(--dim);
  }
  :global(:root:not([data-density="touch"])) .small {
    --control: 24px;
    --icon: 14px;
  }
  [aria-pressed="true"] {
    color: var(--accent);
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
    outline-offset: 1px;
  }
  button:disabled {
    opacity: 0.4;
  }
  @media (hover: hover) {
    button:enabled:hover {
      background-image: linear-gradient(var(--hover), var(--hover));
    }
  }
</style>
