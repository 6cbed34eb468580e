<!-- A thread's icon. Each activity has its own shape, not only its own colour. -->
<script lang="ts">
  import { CircleExclamationPoint, Hand, Sparkle } from "@lucide/svelte";
  import type { Activity } from "../ipc";
  import Busy from "./Busy.svelte";
  import { t } from "./words";

  const { activity }: { activity: Activity } = $props();
</script>

{#if activity === "idle"}
  <Sparkle color="var(--dim)" />
{:else}
  {#if activity === "waiting"}
    <Hand color="var(--warning)" />
  {:else if activity === "failed"}
    <CircleExclamationPoint color="var(--danger)" />
  {:else}
    <Busy />
  {/if}
  <span class="spoken-only">{t("activity", { activity })}</span>
{/if}
