<script lang="ts">
  import { CircleExclamationPoint, Play, RotateCw } from "@lucide/svelte";
  import { call, type Entry } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { describe, t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { isAboutModel, pages } from "../../model/page.svelte";
  import { folderIsGone, locateFront } from "../../model/tabs";
  import Card from "../../kit/Card.svelte";

  interface Props {
    chat: Chat;
    failure: Extract<Entry, { type: "failure" }>;
    /** Nothing has happened since, so it can be retried. */
    current: boolean;
  }
  const { chat, failure, current }: Props = $props();

  const interrupted = $derived(failure.problem.code === "interrupted");
</script>

{#snippet stderr()}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <pre
    class="verbatim selectable dim"
    tabindex="0"
    {@attach (element) => void (element.scrollTop = element.scrollHeight)}>{failure.stderr}</pre>
{/snippet}

{#snippet cure()}
  {#if folderIsGone(failure.problem)}
    <Button onclick={locateFront}>{t("locate")}</Button>
  {:else if isAboutModel(failure.problem)}
    <Button onclick={() => pages.show({ type: "models" })}>{t("models")}</Button>
  {:else if failure.problem.code === "agent-signed-out"}
    <Button
      onclick={() =>
        pages.show({ type: "agents", signIn: agents.of(chat.state?.agent ?? null)?.id })}
    >
      {t("sign-in")}
    </Button>
  {/if}
{/snippet}

{#snippet retry()}
  {#if failure.requeued}
    <p>{t("failure-requeued")}</p>
    {@render cure()}
    <Button
      icon={RotateCw}
      disabled={!chat.state?.queue.paused}
      onclick={() => call("resume_queue", { thread: chat.id })}
    >
      {t("retry")}
    </Button>
  {:else if interrupted || failure.ran}
    <p>{failure.ran ? t("failure-ran") : t("failure-continue")}</p>
    {@render cure()}
    <Button icon={Play} onclick={() => chat.retry("carry_on")}>{t("continue")}</Button>
  {:else}
    <p>{failure.returned ? t("failure-returned") : t("failure-resend")}</p>
    {@render cure()}
    <Button
      icon={RotateCw}
      disabled={failure.returned && !chat.draft.trim()}
      onclick={() => (failure.returned ? chat.sendReturned() : chat.retry())}
    >
      {t("retry")}
    </Button>
  {/if}
{/snippet}

<Card
  label={t("failure")}
  icon={CircleExclamationPoint}
  tone={interrupted ? "warning" : "danger"}
  body={failure.stderr ? stderr : undefined}
  footer={current ? retry : undefined}
>
  {#snippet heading()}{describe(failure.problem)}{/snippet}
</Card>

<style>
  pre {
    max-height: 180px;
    padding: 8px 12px;
    overflow-y: auto;
  }
</style>
