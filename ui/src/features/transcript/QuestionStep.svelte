<!-- A question or a plan that has been settled, with its answers. -->
<script lang="ts">
  import { ClipboardList, MessageCircleQuestionMark } from "@lucide/svelte";
  import type { Question } from "../../ipc";
  import { t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import Markdown from "../../kit/markdown/Markdown.svelte";
  import Step from "./Step.svelte";

  const { question, links }: { question: Question; links: Links } = $props();

  const { message, plan, address, fields, state } = $derived(question);
  const answered = $derived(
    fields.map(({ id, title, description, offered }) => {
      const values = Object.hasOwn(question.answers, id) ? (question.answers[id] ?? []) : [];
      const names = values.map(
        (value) => offered.find((offer) => offer.id === value)?.name ?? value,
      );
      return { asked: [title, description].filter(Boolean).join(" · "), answer: names.join(", ") };
    }),
  );
  const answerSummary = $derived(
    answered
      .map((field) => field.answer)
      .filter(Boolean)
      .join(" · "),
  );
</script>

<Step>
  {#snippet summary()}
    {#if plan === null}<MessageCircleQuestionMark />{:else}<ClipboardList />{/if}
    <span class="one-line">
      {t("choice", {
        what: plan === null ? t("question") : t("plan"),
        name: answerSummary || t("question-state", { state }),
      })}
    </span>
  {/snippet}
  <div class="selectable">
    {#if message}<p class="verbatim">{message}</p>{/if}
    {#if address}<code class="verbatim">{address}</code>{/if}
    {#if plan}<Markdown text={plan} streaming={false} {links} />{/if}
    {#each answered.filter((field) => field.asked) as { asked, answer }, index (index)}
      <p class="verbatim"><span class="dim">{asked}</span> {answer}</p>
    {/each}
  </div>
</Step>

<style>
  div {
    --size-reading: var(--size);
    display: grid;
    gap: 6px;
    padding: 8px 12px;
  }
</style>
