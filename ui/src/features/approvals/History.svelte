<!-- What was asked, where and when, and which rule or answer settled it. -->
<script lang="ts">
  import { MessageCircleQuestionMark, TimerOff } from "@lucide/svelte";
  import { call, type Entry, type StoredCard, PAGE_CARDS } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import type { Icon } from "../../kit/icon";
  import { readable } from "../../kit/readable";
  import { LEVEL_ICONS, outcomeOf, stateOf, subjectOf } from "../../kit/verdicts";
  import { locale, t } from "../../kit/words";
  import { approvals } from "../../model/approvals.svelte";
  import { Latest } from "../../model/latest";
  import { titleOf } from "../../model/workspace.svelte";

  const times = $derived(
    new Intl.DateTimeFormat(locale(), {
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    }),
  );
  const latest = new Latest();
  let cards: StoredCard[] = $state.raw([]);
  let more = $state(false);
  let all = $state(true);

  let pages = $state(1);

  $effect(() => {
    void approvals.changes;
    void latest.take(
      load(pages, all),
      (found) => ([cards, more] = [found, found.length === pages * PAGE_CARDS]),
    );
  });

  async function load(pages: number, with_passed: boolean): Promise<StoredCard[]> {
    const found: StoredCard[] = [];
    for (let page = 0; page < pages && found.length === page * PAGE_CARDS; page++)
      found.push(
        ...(await call("card.list_settled", { before: found.at(-1)?.id ?? null, with_passed })),
      );
    return found;
  }

  function inShort(entry: Entry): { Glyph: Icon; level?: string; what: string; how: string } {
    if (entry.type === "tool" && entry.call.verdict) {
      const { verdict, title } = entry.call;
      const how = [outcomeOf(verdict), verdict.environment].filter(Boolean).join(" · ");
      return {
        Glyph: LEVEL_ICONS[verdict.level],
        level: verdict.level,
        what: subjectOf(entry.call) || title,
        how,
      };
    }
    if (entry.type === "tool")
      return { Glyph: TimerOff, what: entry.call.title, how: stateOf(entry.call) };
    const { message = "", state = "" } = entry.type === "question" ? entry.question : {};
    return {
      Glyph: MessageCircleQuestionMark,
      what: message || t("question"),
      how: t("question-state", { state }),
    };
  }
</script>

<h3>{t("history")}</h3>
<label class="dim"><input type="checkbox" bind:checked={all} />{t("history-all")}</label>
<ul role="list" aria-label={t("history")}>
  {#each cards as card (card.id)}
    {const { Glyph, level, what, how } = $derived(inShort(card.entry))}
    <li>
      <button class="row" data-level={level} onclick={() => approvals.goTo(card)}>
        <Glyph />
        {#if level}<span class="spoken-only">{t("level", { level })}</span>{/if}
        <span class="words">
          <code class="one-line">{readable(what.slice(0, 300))}</code>
          <small>{how}</small>
          <small class="dim">
            {readable(card.thread.project.name)} · {titleOf(card.thread)} · {times.format(card.at)}
          </small>
        </span>
      </button>
    </li>
  {/each}
</ul>
{#if more}<Button look="quiet" onclick={() => pages++}>{t("history-more")}</Button>{/if}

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
