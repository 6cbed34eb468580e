<!-- The frame of a dialog that runs git: its output, its failure, and Cancel while it runs. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Busy from "../../kit/Busy.svelte";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { revealed } from "../../kit/readable";
  import { t } from "../../kit/words";
  import { gitWork } from "../../model/git-work.svelte";

  interface Props {
    title: string;
    /** Why there is nothing to show. */
    problem?: string;
    /** The work is over, and the dialog stays for its output. */
    done: boolean;
    children: Snippet;
    actions: Snippet;
  }
  const { title, problem, done, children, actions: own }: Props = $props();

  const close = (): void => gitWork.open(null);
  const output = $derived(revealed(gitWork.output.trim()));

  function follow(log: HTMLElement): void {
    if (output) log.scrollTop = log.scrollHeight;
  }
</script>

<Dialog {title} broad onclose={close}>
  {@render children()}
  {#if output}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <pre
      class="verbatim selectable"
      role="log"
      aria-label={t("git-output")}
      tabindex="0"
      {@attach follow}>{output}</pre>
  {/if}
  {#if problem || gitWork.problem}<p class="problem verbatim selectable" role="alert">
      {gitWork.problem || problem}
    </p>{/if}
  {#snippet actions()}
    {#if gitWork.running}<span class="dim"><Busy />{t("git-running")}</span>{/if}
    <!-- One button throughout, which keeps the focus when the others go. -->
    <Button
      onclick={() => (gitWork.running ? gitWork.cancel() : close())}
      {@attach (button: HTMLElement) => void (done && button.focus())}
    >
      {done ? t("close-card") : t("cancel")}
    </Button>
    {#if !gitWork.running}{@render own()}{/if}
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
