<!-- An agent's log: its stderr and the protocol's traffic, as they come. -->
<script lang="ts">
  import {
    ArrowLeft,
    ArrowRight,
    ListFilter,
    ScrollText,
    TriangleExclamationPoint,
  } from "@lucide/svelte";
  import { tick } from "svelte";
  import { Virtualizer, type VirtualizerHandle } from "virtua/svelte";
  import { call, type LogLine, type ThreadId } from "../../ipc";
  import { displayText } from "../../kit/control-characters";
  import CopyButton from "../../kit/CopyButton.svelte";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { locale, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";

  const { thread, title, onclose }: { thread: ThreadId; title: string; onclose: () => void } =
    $props();

  const MAX_LINES = 5000;
  const POLL_INTERVAL_MS = 700;
  const ICONS = { sent: ArrowRight, received: ArrowLeft, stderr: TriangleExclamationPoint };
  const timeFormat = $derived(
    new Intl.DateTimeFormat(locale(), { timeStyle: "medium", hourCycle: "h23" }),
  );
  let lines: LogLine[] = $state.raw([]);
  let onlyStderr = $state(false);
  let list: VirtualizerHandle | undefined = $state();
  const shown = $derived(onlyStderr ? lines.filter((line) => line.source === "stderr") : lines);
  const text = $derived(
    shown.map((line) => `${timeFormat.format(line.at)} ${line.source} ${line.text}`).join("\n"),
  );

  $effect(() => {
    let timer = setTimeout(poll);
    let mounted = true;
    async function poll(): Promise<void> {
      const newLines = await call("chat.agent_log", { thread, after: lines.at(-1)?.number ?? 0 });
      if (!mounted) return;
      timer = setTimeout(poll, POLL_INTERVAL_MS);
      if (newLines.length === 0) return;
      const atEnd =
        !list || list.getScrollOffset() + list.getViewportSize() > list.getScrollSize() - 40;
      lines = [...lines, ...newLines].slice(-MAX_LINES);
      await tick();
      if (atEnd) list?.scrollToIndex(shown.length - 1, { align: "end" });
    }
    return () => {
      mounted = false;
      clearTimeout(timer);
    };
  });
</script>

<PageFrame title={t("log-title", { title })} {onclose}>
  {#snippet actions()}
    <IconButton
      icon={ListFilter}
      label={t("log-only-stderr")}
      aria-pressed={onlyStderr}
      onclick={() => (onlyStderr = !onlyStderr)}
    />
    <CopyButton {text} label={t("log-copy")} />
  {/snippet}
  {#if shown.length === 0}
    <EmptyState icon={ScrollText} title={t("log-empty-title")} text={t("log-empty-text")} />
  {:else}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <div class="lines" role="log" aria-label={t("log")} aria-live="off" tabindex="0">
      <Virtualizer bind:this={list} data={shown} getKey={(line) => line.number}>
        {#snippet children({ at, source, text })}
          {const Glyph = $derived(ICONS[source])}
          <div class="line" data-source={source}>
            <span
              role="img"
              aria-label={t("log-source", { source })}
              title={t("log-source", { source })}
            >
              <Glyph />
            </span>
            <code class="verbatim selectable">
              <time class="dim">{timeFormat.format(at)}</time>
              {displayText(text)}
            </code>
          </div>
        {/snippet}
      </Virtualizer>
    </div>
  {/if}
</PageFrame>

<style>
  .lines {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    contain: strict;
  }
  .line {
    display: flex;
    gap: 8px;
    padding: 4px 12px;
    border-bottom: 1px solid var(--line);
  }
  span {
    flex: none;
    padding-top: 2px;
    color: var(--dim);
  }
  [data-source="sent"] span {
    color: var(--accent);
  }
  [data-source="stderr"] span {
    color: var(--warning);
  }
</style>
