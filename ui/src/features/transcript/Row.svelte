<!-- An entry, unless it is folded into a run. A run's first entry carries the run's line. -->
<script lang="ts">
  import { CheckCheck, ChevronDown, ChevronRight } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { locale, t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import { runAt } from "./runs";

  const { chat, index, children }: { chat: Chat; index: number; children: Snippet } = $props();

  const run = $derived(runAt(chat.entries, index));
  const key = $derived(chat.start + (run?.first ?? 0));
  const open = $derived(chat.unfolded.has(key));
  const list = new Intl.ListFormat(locale, { type: "unit" });

  // A search, or the history, has led here.
  $effect(() => {
    if (
      run &&
      chat.spot &&
      chat.spot.offset === undefined &&
      chat.spot.position === chat.start + index
    )
      chat.unfolded.add(key);
  });

  function inShort(): string {
    const counts: Record<string, number> = {};
    for (const { kind } of run?.calls ?? []) counts[kind] = (counts[kind] ?? 0) + 1;
    return list.format(
      Object.entries(counts).map(([kind, count]) => t("tool-count", { kind, count })),
    );
  }
</script>

{#if run?.first === index}
  <button
    class="dim"
    aria-expanded={open}
    onclick={() => (open ? chat.unfolded.delete(key) : chat.unfolded.add(key))}
  >
    <CheckCheck color="var(--success)" /><span class="one-line">{inShort()}</span>
    {#if open}<ChevronDown />{:else}<ChevronRight />{/if}
  </button>
{/if}
{#if !run || open}<div class={{ inside: run }}>{@render children()}</div>{/if}

<style>
  button {
    display: flex;
    align-items: center;
    gap: 7px;
    max-width: 100%;
    min-height: calc(var(--row) - 4px);
    border-radius: 4px;
    outline-offset: 1px;
  }
  button:hover {
    color: var(--text);
  }
  .inside {
    margin-left: calc(var(--icon) / 2);
    padding-left: calc(var(--icon) / 2 + 6px);
    border-left: 1px solid var(--line);
  }
</style>
