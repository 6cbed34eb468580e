<!-- The history of cards: what was asked, where and when, and which rule or answer settled it. -->
<script lang="ts">
  import { MessageCircleQuestionMark, TimerOff } from "@lucide/svelte";
  import { call, type Entry, PAGE_CARDS, type StoredCard } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import { locale, t } from "../../kit/i18n";
  import type { Icon } from "../../kit/icon";
  import { approvals } from "../../model/approvals.svelte";
  import { LatestRequest } from "../../model/latest-request";
  import { titleOf } from "../../model/thread-status";
  import {
    describeOutcome,
    describeToolState,
    LEVEL_ICONS,
    toolSubject,
  } from "../../widgets/tools/tool-text";
  import { goToCard } from "./go-to-card";

  const timeFormat = $derived(
    new Intl.DateTimeFormat(locale(), {
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    }),
  );
  const latest = new LatestRequest();
  let cards: StoredCard[] = $state.raw([]);
  let hasMore = $state(false);
  let includePassed = $state(true);

  let pageCount = $state(1);

  $effect(() => {
    dependOn(approvals.version);
    void latest.track(load(pageCount, includePassed), (loaded) => {
      cards = loaded;
      hasMore = loaded.length === pageCount * PAGE_CARDS;
    });
  });

  async function load(pageCount: number, with_passed: boolean): Promise<StoredCard[]> {
    const loaded: StoredCard[] = [];
    for (let page = 0; page < pageCount && loaded.length === page * PAGE_CARDS; page++)
      loaded.push(
        ...(await call("card.list_settled", { before: loaded.at(-1)?.id ?? null, with_passed })),
      );
    return loaded;
  }

  function summarize(entry: Entry): {
    Glyph: Icon;
    level?: string;
    subject: string;
    outcome: string;
  } {
    if (entry.type === "tool" && entry.call.verdict) {
      const { verdict, title } = entry.call;
      const outcome = [describeOutcome(verdict), verdict.environment].filter(Boolean).join(" · ");
      return {
        Glyph: LEVEL_ICONS[verdict.level],
        level: verdict.level,
        subject: toolSubject(entry.call) || title,
        outcome,
      };
    }
    if (entry.type === "tool")
      return { Glyph: TimerOff, subject: entry.call.title, outcome: describeToolState(entry.call) };
    const { message = "", state = "" } = entry.type === "question" ? entry.question : {};
    return {
      Glyph: MessageCircleQuestionMark,
      subject: message || t("question"),
      outcome: t("question-state", { state }),
    };
  }
</script>

<h3>{t("history")}</h3>
<label class="dim"><input type="checkbox" bind:checked={includePassed} />{t("history-all")}</label>
<ul role="list" aria-label={t("history")}>
  {#each cards as card (card.id)}
    {const { Glyph, level, subject, outcome } = $derived(summarize(card.entry))}
    <li>
      <button class="row" data-level={level} onclick={() => goToCard(card)}>
        <Glyph />
        {#if level}<span class="spoken-only">{t("level", { level })}</span>{/if}
        <span class="words">
          <code class="one-line">{displayName(subject.slice(0, 300))}</code>
          <small>{outcome}</small>
          <small class="dim">
            {displayName(card.thread.project.name)} · {titleOf(card.thread)} · {timeFormat.format(
              card.at,
            )}
          </small>
        </span>
      </button>
    </li>
  {/each}
</ul>
{#if hasMore}<Button look="quiet" onclick={() => pageCount++}>{t("history-more")}</Button>{/if}

<style>
  label {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: var(--row);
    padding: 0 4px;
  }
  ul {
    padding: 0;
    list-style: none;
  }
  .row {
    position: relative;
    align-items: flex-start;
    height: auto;
    padding: 4px;
  }
  .row > :global(svg) {
    margin-top: 2px;
    color: var(--dim);
  }
  [data-level="dangerous"] > :global(svg) {
    color: var(--danger);
  }
  .words {
    display: grid;
  }
  small {
    font-size: calc(var(--size) - 1px);
    overflow-wrap: anywhere;
  }
</style>
