<!--
  The card on which the user allows or denies a host that a sandboxed program wants to reach. Like
  every card, it never takes the focus.
-->
<script lang="ts">
  import { Globe } from "@lucide/svelte";
  import { call, type NetworkRequest, type SandboxAnswer, type ThreadId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Card from "../../kit/Card.svelte";
  import { singleClick } from "../../kit/clicks";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";

  const { thread, request }: { thread: ThreadId; request: NetworkRequest } = $props();

  const answerOnClick = (answer: SandboxAnswer): ((event: MouseEvent) => void) =>
    singleClick(() => call("sandbox.answer", { thread, id: request.id, answer }));
</script>

<Card label={t("approval")} icon={Globe} tone="warning">
  {#snippet heading()}
    <strong>{t("network")}</strong>
    <span>{t("network-text")}</span>
  {/snippet}
  {#snippet body()}<code class="verbatim selectable">{displayName(request.target)}</code>{/snippet}
  {#snippet footer()}
    <p>{t("network-note")}</p>
    <div class="buttons">
      {#if !request.production}
        <Button look="quiet" onclick={answerOnClick("project")}>{t("network-project")}</Button>
      {/if}
      <Button look="quiet" onclick={answerOnClick("chat")}>{t("network-chat")}</Button>
      <span>
        <Button onclick={answerOnClick("deny")}>{t("deny")}</Button>
        <Button look="primary" onclick={answerOnClick("once")}>{t("network-once")}</Button>
      </span>
    </div>
  {/snippet}
</Card>

<style>
  strong {
    margin-right: 4px;
    color: var(--tone);
    font-weight: 600;
  }
  code {
    display: block;
    padding: 8px 12px;
  }
  .buttons,
  .buttons > span {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 2px 0;
  }
  .buttons > span {
    gap: 8px;
    margin-left: 6px;
  }
</style>
