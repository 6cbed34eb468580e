<!-- It never takes the focus, so that no key meant for the composer can answer it. -->
<script lang="ts">
  import { Hand } from "@lucide/svelte";
  import type { ToolCall } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { revealed } from "../../kit/readable";
  import type { Links } from "../../kit/markdown/links";
  import { t } from "../../kit/words";
  import Card from "../../kit/Card.svelte";
  import ToolDetails from "./ToolDetails.svelte";

  interface Props {
    tool: ToolCall;
    links: Links;
    agent: string;
    onanswer: (allow: boolean) => Promise<unknown>;
  }
  const { tool, links, agent, onanswer }: Props = $props();

  const canAllow = $derived(tool.state === "asking");

  /** The next card can land under the pointer, so a double click's second half answers nothing. */
  const answer = (allow: boolean) => (event: MouseEvent) => event.detail <= 1 && onanswer(allow);
</script>

<Card label={t("approval")} icon={Hand} tone="warning">
  {#snippet heading()}
    <strong>{t("approval-title", { agent })}</strong>
    <span class="dim">
      {tool.kind === "execute" ? t("approval-command") : revealed(tool.title)}
    </span>
  {/snippet}
  {#snippet body()}<ToolDetails {tool} {links} />{/snippet}
  {#snippet footer()}
    <p>{canAllow ? t("approval-once") : t("approval-only-always")}</p>
    <Button onclick={answer(false)}>{t("deny")}</Button>
    <Button look="primary" disabled={!canAllow} onclick={answer(true)}>{t("allow")}</Button>
  {/snippet}
</Card>

<style>
  strong {
    margin-right: 4px;
    font-weight: 600;
  }
</style>
