<!-- A thread's status as an icon. Each status has its own shape, not only its own colour. -->
<script lang="ts">
  import { CircleExclamationPoint, Hand } from "@lucide/svelte";
  import type { ThreadSummary } from "../../ipc";
  import { t } from "../../kit/i18n";
  import Spinner from "../../kit/Spinner.svelte";
  import { badgeOf } from "../../model/thread-status";

  const { thread }: { thread: ThreadSummary } = $props();

  const badge = $derived(badgeOf(thread));
</script>

{#if badge !== "ready"}
  <span class="badge" title={t("activity", { badge })}>
    {#if badge === "waiting"}
      <Hand color="var(--warning)" />
    {:else if badge === "failed"}
      <CircleExclamationPoint color="var(--danger)" />
    {:else if badge === "working"}
      <Spinner />
    {:else}
      <span class="unread"></span>
    {/if}
  </span>
{/if}

<style>
  .badge {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--icon);
  }
  .unread {
    width: 7px;
    height: 7px;
    background: var(--success);
    rotate: 45deg;
  }
</style>
