<!-- The row above a transcript: what the chat is about, and which step its turn has reached. -->
<script lang="ts">
  import {
    Ban,
    Box,
    Check,
    CircleDashed,
    CircleDot,
    Database,
    DatabaseZap,
    Globe,
    LayoutDashboard,
  } from "@lucide/svelte";
  import type { ThreadId, ThreadState } from "../../ipc";
  import { t } from "../../kit/i18n";
  import type { Icon } from "../../kit/icon";

  const { id, thread }: { id: ThreadId; thread: ThreadState } = $props();

  const STATE_ICONS = { idle: CircleDashed, active: CircleDot, done: Check, blocked: Ban };
  const TYPE_ICONS: [string, Icon][] = [
    ["dashboard", LayoutDashboard],
    ["dataset", Database],
    ["migration", DatabaseZap],
  ];
  const { steps, subject } = $derived(thread);
  const { context, environment } = $derived(subject);
  const object = $derived(
    [context?.objectType, context?.objectId && `#${context.objectId}`].filter(Boolean).join(" ") ||
      context?.objectName ||
      context?.route,
  );
  const contextLabel = $derived(
    [object, environment ?? context?.envId].filter(Boolean).join(" · "),
  );
  const ContextIcon = $derived.by(() => {
    if (steps.context !== "done") return STATE_ICONS[steps.context];
    return TYPE_ICONS.find(([type]) => type === context?.objectType)?.[1] ?? (object ? Box : Globe);
  });
  let editing = $state(false);
</script>

<ol role="list" aria-label={t("steps")}>
  <li class="first" data-state={steps.context}>
    <button
      class={{ production: subject.production }}
      aria-haspopup="dialog"
      title={context?.objectName ?? t("context-title")}
      onclick={() => (editing = true)}
    >
      <ContextIcon /><span class="one-line">{contextLabel || t("context-none")}</span>
    </button>
    <span class="spoken-only">{t("step-state", { state: steps.context })}</span>
  </li>
  {#each ["tools", "confirmation", "result"] as const as step (step)}
    {const Glyph = $derived(STATE_ICONS[steps[step]])}
    {const state = $derived(t("step-state", { state: steps[step] }))}
    <li data-state={steps[step]} title={t("choice", { what: t("step", { step }), name: state })}>
      <Glyph /><span class="name">{t("step", { step })}</span>
      <span class="spoken-only">{state}</span>
    </li>
  {/each}
</ol>
{#if editing}
  {#await import("./ContextDialog.svelte") then { default: ContextDialog }}
    <ContextDialog thread={id} {context} onclose={() => (editing = false)} />
  {/await}
{/if}

<style>
  ol {
    --icon: 13px;
    display: flex;
    flex: none;
    align-items: center;
    gap: 10px;
    width: 100%;
    max-width: var(--measure);
    margin: 0 auto;
    padding: 6px calc(var(--gutter) + 4px) 4px;
    color: var(--dim);
    font-size: calc(var(--size) - 1px);
    container-type: inline-size;
  }
  li,
  button {
    position: relative;
    display: flex;
    align-items: center;
    gap: 5px;
  }
  li:not(.first) {
    flex: none;
  }
  button {
    height: 24px;
    padding: 0 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
  }
  /* This enlarges the touch target without enlarging the button. */
  :global([data-density="touch"]) button::after {
    content: "";
    position: absolute;
    inset: -7px 0 -15px;
    z-index: 1;
  }
  [data-state="active"],
  .first[data-state="done"] {
    color: var(--text);
  }
  [data-state="active"] :global(svg) {
    color: var(--accent);
  }
  [data-state="done"] :global(svg) {
    color: var(--success);
  }
  [data-state="blocked"] :global(svg) {
    color: var(--warning);
  }
  .first .production :global(svg) {
    color: var(--danger);
  }
  /* When narrow, only the last step that is under way keeps its name. */
  @container (width < 430px) {
    li:not([data-state="active"]) .name,
    li:has(~ [data-state="active"]) .name {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
</style>
