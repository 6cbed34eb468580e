<!-- Asks in a chat whether to trust what the project holds for agents to act on. -->
<script lang="ts">
  import { ShieldQuestionMark } from "@lucide/svelte";
  import { call, type Finding, type Project } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Card from "../../kit/Card.svelte";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import type { Chat } from "../../model/chat.svelte";
  import { trust } from "../../model/trust.svelte";
  import TrustFindings from "./TrustFindings.svelte";

  const { chat, project, findings }: { chat: Chat; project: Project; findings: Finding[] } =
    $props();
</script>

<Card label={t("trust")} icon={ShieldQuestionMark} tone="warning">
  {#snippet heading()}
    <strong>{t("trust-title", { project: displayName(project.name) })}</strong>
    <span class="dim">{t("trust-text")}</span>
  {/snippet}
  {#snippet body()}<TrustFindings {findings} />{/snippet}
  {#snippet footer()}
    <p>{t("trust-once")}</p>
    {#if chat.busy}<Button onclick={() => call("chat.stop", { thread: chat.id })}>
        {t("cancel")}
      </Button>{/if}
    <Button look="primary" onclick={() => trust.accept(project, findings)}>{t("trust-yes")}</Button>
  {/snippet}
</Card>

<style>
  strong {
    margin-right: 4px;
    font-weight: 600;
  }
</style>
