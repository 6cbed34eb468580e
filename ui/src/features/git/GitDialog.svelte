<!-- The frame of a dialog that runs git: its output, its error, Cancel, and new hooks to trust. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Button from "../../kit/Button.svelte";
  import { singleClick } from "../../kit/clicks";
  import { displayText } from "../../kit/control-characters";
  import Dialog from "../../kit/Dialog.svelte";
  import { t } from "../../kit/i18n";
  import Spinner from "../../kit/Spinner.svelte";
  import { gitJob } from "../../model/git-job.svelte";
  import HookList from "./HookList.svelte";

  interface Props {
    title: string;
    /** Why the dialog's content couldn't be loaded. */
    errorText?: string;
    /** Whether the job is over. The dialog then stays open to show its output. */
    done: boolean;
    children: Snippet;
    actions: Snippet;
  }
  const { title, errorText, done, children, actions: primaryActions }: Props = $props();

  const { hookRequest } = $derived(gitJob);
  const close = (): void => (hookRequest ? hookRequest.answer(false) : gitJob.open(null));
  const output = $derived(displayText(gitJob.output.trim()));

  function followOutput(log: HTMLElement): void {
    if (output) log.scrollTop = log.scrollHeight;
  }
</script>

<Dialog title={hookRequest ? t("hooks-title") : title} broad onclose={close}>
  {#if hookRequest}<HookList hooks={hookRequest.hooks} />{:else}{@render children()}{/if}
  {#if output}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <pre
      class="verbatim selectable"
      role="log"
      aria-label={t("git-output")}
      tabindex="0"
      {@attach followOutput}>{output}</pre>
  {/if}
  {#if errorText || gitJob.errorText}<p class="error verbatim selectable" role="alert">
      {gitJob.errorText || errorText}
    </p>{/if}
  {#snippet actions()}
    {#if gitJob.running && !hookRequest}<span class="dim"><Spinner />{t("git-running")}</span>{/if}
    <!-- Cancel and Close are one button, which keeps the focus when the others go. -->
    <Button
      onclick={() => (gitJob.running && !hookRequest ? gitJob.cancel() : close())}
      {@attach done && ((button: HTMLElement) => button.focus())}
    >
      {done ? t("close-card") : t("cancel")}
    </Button>
    {#if hookRequest}
      <Button look="primary" onclick={singleClick(() => hookRequest?.answer(true))}>
        {t("hooks-trust")}
      </Button>
    {:else if !gitJob.running}
      {@render primaryActions()}
    {/if}
  {/snippet}
</Dialog>

<style>
  pre {
    flex: none;
    max-height: 30vh;
    padding: 8px 10px;
    overflow-y: auto;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  span {
    display: flex;
    align-items: center;
    gap: 6px;
    margin-right: auto;
  }
</style>
