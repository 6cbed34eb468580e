<!-- The one row that stands for a run of finished tool calls, and expands it. -->
<script lang="ts">
  import { CheckCheck, ChevronDown, ChevronRight } from "@lucide/svelte";
  import { locale, t } from "../../kit/i18n";
  import type { Chat } from "../../model/chat.svelte";
  import type { CallCounts } from "./transcript-rows";

  interface Props {
    chat: Chat;
    position: number;
    length: number;
    counts: CallCounts;
    open: boolean;
  }
  const { chat, position, length, counts, open }: Props = $props();

  const listFormat = $derived(new Intl.ListFormat(locale(), { type: "unit" }));
  const summary = $derived(
    listFormat.format(
      Object.entries(counts).map(([kind, count]) => t("tool-count", { kind, count })),
    ),
  );

  function toggle(): void {
    if (!open) chat.expanded.add(position);
    else
      for (const expanded of [...chat.expanded])
        if (position <= expanded && expanded < position + length) chat.expanded.delete(expanded);
  }
</script>

<button class="dim" aria-expanded={open} onclick={toggle}>
  <CheckCheck color="var(--success)" /><span class="one-line">{summary}</span>
  {#if open}<ChevronDown />{:else}<ChevronRight />{/if}
</button>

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
</style>
