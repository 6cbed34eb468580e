<!-- The one line of a run of finished tool calls. -->
<script lang="ts">
  import { CheckCheck, ChevronDown, ChevronRight } from "@lucide/svelte";
  import { locale, t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import type { Counts } from "./rows";

  interface Props {
    chat: Chat;
    position: number;
    length: number;
    counts: Counts;
    open: boolean;
  }
  const { chat, position, length, counts, open }: Props = $props();

  const list = $derived(new Intl.ListFormat(locale(), { type: "unit" }));
  const inShort = $derived(
    list.format(Object.entries(counts).map(([kind, count]) => t("tool-count", { kind, count }))),
  );

  function toggle(): void {
    if (!open) chat.unfolded.add(position);
    else
      for (const it of [...chat.unfolded])
        if (position <= it && it < position + length) chat.unfolded.delete(it);
  }
</script>

<button class="dim" aria-expanded={open} onclick={toggle}>
  <CheckCheck color="var(--success)" /><span class="one-line">{inShort}</span>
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
