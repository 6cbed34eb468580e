<!-- The card of a turn that failed, with the buttons that retry it or remedy its cause. -->
<script lang="ts">
  import { CircleCheck, CircleExclamationPoint, CirclePause, Play, RotateCw } from "@lucide/svelte";
  import type { Entry } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Card from "../../kit/Card.svelte";
  import { singleClick } from "../../kit/clicks";
  import { errorMessage, t } from "../../kit/i18n";
  import { scrollToBottom } from "../../kit/scroll";
  import { agents } from "../../model/agents.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { isMissingFolderError, isModelError } from "../../model/error-kinds";
  import { pages } from "../../model/pages.svelte";
  import { locateActiveProject } from "../../widgets/threads/tab-actions";

  interface Props {
    chat: Chat;
    failure: Extract<Entry, { type: "failure" }>;
    /** Whether nothing has happened since the failure, so that the turn can be retried. */
    canRetry: boolean;
  }
  const { chat, failure, canRetry }: Props = $props();

  const interrupted = $derived(failure.error.code === "interrupted");
  const resolved = $derived(failure.error.code === "agent-can-start");
  const returned = $derived(chat.state?.returned ?? null);
  /**
   * Whether the draft has stopped beginning with the message that Retry sends. The card then quotes
   * it.
   */
  const draftDiffers = $derived(
    returned !== null &&
      chat.draft.trim() !== "" &&
      !(chat.draft.startsWith(returned) && /^(\s|$)/.test(chat.draft.slice(returned.length))),
  );

  /**
   * A retry that fails at once puts the next card under the pointer, so a double click must not act
   * twice.
   */
  const retryOnClick = (command: "chat.retry" | "chat.continue"): ((event: MouseEvent) => void) =>
    singleClick(() => chat.retry(command));
</script>

{#snippet stderr()}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <pre class="verbatim selectable dim" tabindex="0" {@attach scrollToBottom}>{failure.stderr}</pre>
{/snippet}

{#snippet remedy()}
  {#if isMissingFolderError(failure.error)}
    <Button onclick={locateActiveProject}>{t("locate")}</Button>
  {:else if isModelError(failure.error)}
    <Button onclick={() => pages.show({ type: "models" })}>{t("models")}</Button>
  {:else if failure.error.code === "agent-signed-out"}
    <Button
      onclick={() =>
        pages.show({ type: "agents", signIn: agents.find(chat.state?.agent ?? null)?.id })}
    >
      {t("sign-in")}
    </Button>
  {/if}
{/snippet}

{#snippet retry()}
  {#if failure.requeued}
    <p>{t("failure-requeued")}</p>
    {@render remedy()}
    <Button
      icon={RotateCw}
      disabled={!chat.state?.queue.paused}
      onclick={retryOnClick("chat.retry")}
    >
      {t("retry")}
    </Button>
  {:else if failure.returned}
    <p>
      {draftDiffers ? t("failure-reworded") : t("failure-returned")}
      {#if draftDiffers}<q class="one-line">{returned?.slice(0, 200).replace(/\s+/g, " ")}</q>{/if}
    </p>
    {@render remedy()}
    {#if returned !== null}
      <Button icon={RotateCw} disabled={!chat.draft.trim()} onclick={retryOnClick("chat.retry")}>
        {t("retry")}
      </Button>
    {/if}
  {:else if interrupted || failure.ran}
    <p>{failure.ran ? t("failure-ran") : t("failure-continue")}</p>
    {@render remedy()}
    <Button icon={Play} onclick={retryOnClick("chat.continue")}>{t("continue")}</Button>
  {:else}
    <p>{t("failure-resend")}</p>
    {@render remedy()}
    <Button icon={RotateCw} onclick={retryOnClick("chat.retry")}>{t("retry")}</Button>
  {/if}
{/snippet}

<Card
  label={t("failure")}
  icon={resolved ? CircleCheck : interrupted ? CirclePause : CircleExclamationPoint}
  tone={resolved || interrupted ? "accent" : "danger"}
  body={failure.stderr ? stderr : undefined}
  footer={canRetry ? retry : undefined}
>
  {#snippet heading()}{errorMessage(failure.error)}{/snippet}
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
