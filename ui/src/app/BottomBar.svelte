<!-- The bar that switches between the panes in the narrow layout. -->
<script lang="ts">
  import {
    FileDiff,
    Files,
    FileText,
    MessageSquare,
    MessagesSquare,
    ShieldCheck,
  } from "@lucide/svelte";
  import { t } from "../kit/i18n";
  import type { Icon } from "../kit/icon";
  import { moveBetweenTabs } from "../kit/tablist";
  import { approvals } from "../model/approvals.svelte";
  import { pages } from "../model/pages.svelte";
  import { workspace } from "../model/workspace.svelte";
  import { layout } from "./layout.svelte";

  const activePane = $derived(layout.activePane === "side" ? layout.sidePane : layout.activePane);
  const chipCount = $derived(workspace.activeChat?.state?.chips.length ?? 0);
</script>

{#snippet tab(pane: typeof activePane, Glyph: Icon, label: string, onclick: () => void, count = 0)}
  <button
    role="tab"
    aria-selected={activePane === pane}
    tabindex={activePane === pane ? 0 : -1}
    {onclick}
    onkeydown={moveBetweenTabs}
  >
    <span class="glyph">
      <Glyph />{#if count > 0}<b aria-hidden="true">{count}</b>{/if}
    </span>
    {label}
  </button>
{/snippet}

<nav>
  <div role="tablist" aria-label={t("panes")}>
    {@render tab("files", Files, t("files"), () => layout.showSidePane("files"))}
    {@render tab("threads", MessagesSquare, t("threads"), () => layout.showSidePane("threads"))}
    {@render tab("chat", MessageSquare, t("chat"), () => (layout.activePane = "chat"), chipCount)}
    {@render tab("changes", FileDiff, t("changes"), () => layout.showSidePane("changes"))}
    {@render tab(
      "approvals",
      ShieldCheck,
      t("approvals"),
      () => layout.showSidePane("approvals"),
      approvals.count,
    )}
    {#if pages.current ?? workspace.files?.viewer.activePath}
      {@render tab("viewer", FileText, t("viewer"), () => (layout.activePane = "viewer"))}
    {/if}
  </div>
</nav>

<style>
  [role="tablist"] {
    display: flex;
    border-top: 1px solid var(--line);
    background: var(--sidebar);
  }
  button {
    display: grid;
    flex: 1 1 auto;
    place-content: center;
    justify-items: center;
    gap: 1px;
    height: 56px;
    color: var(--dim);
    font-size: 12px;
  }
  .glyph {
    position: relative;
    display: flex;
    padding: 4px min(16px, 3vw);
    border-radius: 14px;
  }
  [aria-selected="true"] {
    color: var(--accent);
    font-weight: 600;
  }
  [aria-selected="true"] .glyph {
    background: var(--selected);
  }
  b {
    position: absolute;
    top: -2px;
    left: 60%;
    padding: 0 5px;
    border-radius: 8px;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 11px;
  }
</style>
