<!--
  The card of an agent's question or plan, while it waits. Like an approval, it never takes the
  focus.
-->
<script lang="ts">
  import { ClipboardList, ExternalLink, MessageCircleQuestionMark } from "@lucide/svelte";
  import { call, type Question, type ThreadId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Card from "../../kit/Card.svelte";
  import { singleClick } from "../../kit/clicks";
  import { displayName } from "../../kit/control-characters";
  import { errorMessage, t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import Markdown from "../../kit/markdown/Markdown.svelte";
  import { cardDrafts } from "../../model/card-drafts.svelte";
  import QuestionField from "./QuestionField.svelte";

  interface Props {
    thread: ThreadId;
    position: number;
    question: Question;
    links: Links;
    agent: string;
  }
  const { thread, position, question, links, agent }: Props = $props();

  const { message, plan, address, fields } = $derived(question);
  const valuesOf = (id: string, suggested: string[]): string[] =>
    cardDrafts.get(thread, position, id) ?? suggested;
  let errorText = $state("");

  async function answer(answers: Record<string, string[]> | null): Promise<void> {
    const card = [thread, position] as const;
    try {
      await call("card.answer_question", { thread, position, answers });
      cardDrafts.forget(...card);
    } catch (error) {
      errorText = errorMessage(error);
    }
  }

  async function submit(): Promise<void> {
    await answer(
      Object.fromEntries(fields.map(({ id, suggested }) => [id, valuesOf(id, suggested)])),
    );
  }
</script>

{#snippet content()}
  <div class="content">
    {#if plan}
      <Markdown text={plan} streaming={false} {links} />
    {:else if address}
      <code class="verbatim selectable">{displayName(address)}</code>
    {:else}
      {#each fields as field (field.id)}
        <QuestionField
          {field}
          onenter={submit}
          bind:values={
            () => valuesOf(field.id, field.suggested),
            (values) => cardDrafts.set(thread, position, field.id, values)
          }
        />
      {/each}
    {/if}
  </div>
{/snippet}

<Card
  label={plan === null ? t("question") : t("plan-approval")}
  icon={plan === null ? MessageCircleQuestionMark : ClipboardList}
  tone="accent"
  body={(plan ?? address ?? fields.length) ? content : undefined}
>
  {#snippet heading()}
    <strong>
      {plan === null ? t("question-title", { agent }) : t("plan-approval-title", { agent })}
    </strong>
    <span>{message}</span>
  {/snippet}
  {#snippet footer()}
    {#if errorText}<p class="error verbatim" role="alert">{errorText}</p>{/if}
    {#if plan !== null}
      <div class="ways">
        {#each fields[0]?.offered ?? [] as { id, name }, index (index)}
          <button
            class="row verbatim"
            onclick={singleClick(() => answer({ [fields[0]?.id ?? ""]: [id] }))}
          >
            {name}
          </button>
        {/each}
      </div>
    {:else}
      <Button onclick={() => answer(null)}>{t("question-skip")}</Button>
      <Button look="primary" icon={address ? ExternalLink : undefined} onclick={submit}>
        {address ? t("link-open") : t("question-answer")}
      </Button>
    {/if}
  {/snippet}
</Card>

<style>
  strong {
    margin-right: 4px;
    font-weight: 600;
  }
  .content {
    display: grid;
    gap: 12px;
    padding: 10px 12px 12px;
  }
  p.error {
    color: var(--danger);
  }
  .ways {
    display: grid;
    gap: 6px;
    width: 100%;
  }
  .row {
    height: auto;
    min-height: var(--control);
    padding: 4px 12px;
    border: 1px solid var(--line);
    font-weight: 550;
  }
</style>
