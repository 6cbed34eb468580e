<!-- The placeholder of a pane that has nothing to show: an icon, a title and an explanation. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Icon } from "./icon";

  interface Props {
    icon: Icon;
    title: string;
    text?: string;
    children?: Snippet;
  }
  const { icon: Glyph, title, text, children }: Props = $props();
</script>

<div class="empty">
  <div class="badge"><Glyph /></div>
  <h2 class="verbatim">{title}</h2>
  {#if text}<p class="dim verbatim selectable">{text}</p>{/if}
  {#if children}<div class="more">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 6px;
    width: 100%;
    max-width: 600px;
    margin: auto;
    padding: 24px 16px;
    text-align: center;
  }
  .badge {
    --icon: 20px;
    display: grid;
    place-items: center;
    width: 42px;
    height: 42px;
    margin-bottom: 6px;
    border-radius: var(--radius-large);
    background: var(--selected);
    color: var(--accent);
  }
  h2 {
    font-size: calc(var(--size) + 2px);
    font-weight: 600;
  }
  p {
    max-width: 420px;
  }
  .more {
    display: grid;
    justify-items: center;
    gap: 12px;
    width: 100%;
    margin-top: 10px;
  }
</style>
