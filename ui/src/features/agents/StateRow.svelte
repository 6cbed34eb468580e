<!-- A model, a server or a tool in a list, with how it stands. -->
<script lang="ts">
  import { Ban, CircleCheck, CircleExclamationPoint } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import Busy from "../../kit/Busy.svelte";

  interface Props {
    name: string;
    state: "waiting" | "good" | "bad" | "off";
    /** The state in words. */
    words: string;
    detail?: string;
    children?: Snippet;
  }
  const { name, state, words, detail, children }: Props = $props();
</script>

<li aria-label={name}>
  <span class="glyph">
    {#if state === "waiting"}<Busy />
    {:else if state === "good"}<CircleCheck color="var(--success)" />
    {:else if state === "bad"}<CircleExclamationPoint color="var(--danger)" />
    {:else}<Ban color="var(--dim)" />{/if}
  </span>
  <div class="verbatim selectable">
    <p class={["name", { dim: state === "off" }]}>{name}</p>
    {#if detail}<p class="dim">{detail}</p>{/if}
    <p class={state === "bad" ? "problem" : "dim"}>{words}</p>
  </div>
  {@render children?.()}
</li>

<style>
  li {
    display: flex;
    align-items: start;
    gap: 10px;
    padding: 9px 8px 9px 12px;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  .glyph {
    display: flex;
    margin-top: 2px;
  }
  div {
    display: grid;
    flex: 1;
  }
  .name {
    font-weight: 600;
  }
</style>
