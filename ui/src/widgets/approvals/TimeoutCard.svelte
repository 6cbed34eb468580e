<!-- The card of a tool call that timed out, until the user retries it or gives it up. -->
<script lang="ts">
  import { RotateCw, TimerOff } from "@lucide/svelte";
  import { call, type Decision, type ThreadId, type ToolCall } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import Card from "../../kit/Card.svelte";
  import { displayText } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import { describeToolState } from "../tools/tool-text";
  import ToolDetails from "../tools/ToolDetails.svelte";

  interface Props {
    tool: ToolCall;
    thread: ThreadId;
    position: number;
    links: Links;
  }
  const { tool, thread, position, links }: Props = $props();

  const answer = (decision: Decision): Promise<null> =>
    call("card.decide", { thread, position, decision });
</script>

<Card label={t("timed-out")} icon={TimerOff} tone="warning">
  {#snippet heading()}
    <strong>{describeToolState(tool)}</strong>{tool.kind === "execute"
      ? ""
      : ` · ${displayText(tool.title)}`}
  {/snippet}
  {#snippet body()}<div class="details"><ToolDetails {tool} {links} /></div>{/snippet}
  {#snippet footer()}
    <p>{t("timed-out-text")}</p>
    <div class="buttons">
      <Button onclick={() => answer({ type: "deny", instead: null })}>{t("cancel")}</Button>
      <Button look="primary" icon={RotateCw} onclick={() => answer({ type: "allow" })}>
        {t("retry")}
      </Button>
    </div>
  {/snippet}
</Card>

<style>
  strong {
    font-weight: 600;
  }
  .buttons {
    display: flex;
    gap: 8px;
  }
  .details {
    max-height: 240px;
    overflow-y: auto;
  }
</style>
