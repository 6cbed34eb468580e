<!-- The frame of something that needs the user's attention, such as an approval or an error. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Icon } from "./icon";

  interface Props {
    label: string;
    icon: Icon;
    tone: "accent" | "warning" | "danger";
    heading: Snippet;
    badge?: Snippet;
    body?: Snippet;
    footer?: Snippet;
  }
  const { label, icon: Glyph, tone, heading, badge, body, footer }: Props = $props();
</script>

<div class="space">
  <div class="card" role="group" tabindex="-1" aria-label={label} style:--tone="var(--{tone})">
    <div class="heading">
      <Glyph color="var(--tone)" />
      <p class="verbatim selectable">{@render heading()}</p>
      {@render badge?.()}
    </div>
    {#if body}<div class="body">{@render body()}</div>{/if}
    {#if footer}<div class="footer">{@render footer()}</div>{/if}
  </div>
</div>

<style>
  .space {
    padding: 8px 0;
  }
  .card {
    overflow: clip;
    outline-offset: 1px;
    border: 1px solid color-mix(in srgb, var(--tone) 60%, var(--line));
    border-radius: var(--radius-large);
    background: var(--raised);
  }
  .card > * + * {
    border-top: 1px solid var(--line);
  }
  .heading {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 8px;
    padding: 9px 12px;
  }
  .heading > p {
    flex: 1 1 min(240px, 100% - 32px);
  }
  .heading > :global(svg) {
    margin-top: 2px;
  }
  .body {
    background: var(--sunken);
  }
  .footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 8px;
    padding: 8px 12px;
  }
  .footer > :global(p) {
    flex: 1 1 190px;
    color: var(--dim);
  }
</style>
