<script lang="ts">
  import { CircleCheck, CircleExclamationPoint, CirclePause, Play, RotateCw } from "@lucide/svelte";
  import type { Entry } from "../../ipc";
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
  const mended = $derived(failure.problem.code === "agent-can-start");
  const returned = $derived(chat.state?.returned ?? null);
  /** The box no longer begins with the message that Retry sends, so the card quotes that. */
  const reworded = $derived(
    returned !== null &&
      chat.draft.trim() !== "" &&
      !(chat.draft.startsWith(returned) && /^(\s|$)/.test(chat.draft.slice(returned.length))),
  );

  /** If it fails again at once, the second half of a double click lands on the next card. */
  const once = (how: "chat.retry" | "chat.continue") => async (event: MouseEvent) => {
    if (event.detail <= 1) await chat.retry(how);
  };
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
    <Button icon={RotateCw} disabled={!chat.state?.queue.paused} onclick={once("chat.retry")}>
      {t("retry")}
    </Button>
  {:else if failure.returned}
    <p>
      {reworded ? t("failure-reworded") : t("failure-returned")}
      {#if reworded}<q class="one-line">{returned?.slice(0, 200).replace(/\s+/g, " ")}</q>{/if}
    </p>
    {@render cure()}
    {#if returned !== null}
      <Button icon={RotateCw} disabled={!chat.draft.trim()} onclick={once("chat.retry")}>
        {t("retry")}
      </Button>
    {/if}
  {:else if interrupted || failure.ran}
    <p>{failure.ran ? t("failure-ran") : t("failure-continue")}</p>
    {@render cure()}
    <Button icon={Play} onclick={once("chat.continue")}>{t("continue")}</Button>
  {:else}
    <p>{t("failure-resend")}</p>
    {@render cure()}
    <Button icon={RotateCw} onclick={once("chat.retry")}>{t("retry")}</Button>
  {/if}
{/snippet}

<Card
  label={t("failure")}
  icon={mended ? CircleCheck : interrupted ? CirclePause : CircleExclamationPoint}
  tone={mended || interrupted ? "accent" : "danger"}
  body={failure.stderr ? stderr : undefined}
  footer={current ? retry : undefined}
>
  {#snippet heading()}{describe(failure.problem)}{/snippet}
</Card>

<style>
  q {
    display: block;
    color: var(--text);
  }
  pre {
    max-height: 180px;
    padding: 8px 12px;
    overflow-y: auto;
  }
</style>
