<!-- A model, a server or a tool in a list, with its status. -->
<script lang="ts">
  import { Ban, CircleCheck, CircleExclamationPoint, KeyRound } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import Spinner from "../../kit/Spinner.svelte";

  interface Props {
    name: string;
    status: "waiting" | "good" | "bad" | "locked" | "off";
    /** The status as text. */
    statusText: string;
    detail?: string;
    /** Why the user's last action on this row failed. */
    alert?: string;
    children?: Snippet;
  }
  const { name, status, statusText, detail, alert, children }: Props = $props();
</script>

<li aria-label={name}>
  <span class="glyph">
    {#if status === "waiting"}<Spinner />
    {:else if status === "good"}<CircleCheck color="var(--success)" />
    {:else if status === "bad"}<CircleExclamationPoint color="var(--danger)" />
    {:else if status === "locked"}<KeyRound color="var(--warning)" />
    {:else}<Ban color="var(--dim)" />{/if}
  </span>
  <div class="verbatim selectable">
    <p class={["name", { dim: status === "off" }]}>{name}</p>
    {#if detail}<p class="dim">{detail}</p>{/if}
    <p class={status === "bad" ? "error" : "dim"}>{statusText}</p>
    {#if alert}<p class="error" role="alert">{alert}</p>{/if}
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
