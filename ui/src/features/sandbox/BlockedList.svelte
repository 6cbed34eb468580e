<!-- Lists what a sandbox has blocked, with the offer to allow each path or host. -->
<script lang="ts">
  import { X } from "@lucide/svelte";
  import { type BlockedItem, call, type SandboxAnswer, type ThreadSummary } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { singleClick } from "../../kit/clicks";
  import { displayName, displayText } from "../../kit/control-characters";
  import { phraseText, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import SandboxRow from "./SandboxRow.svelte";

  const { tab, blocked }: { tab: ThreadSummary; blocked: BlockedItem[] } = $props();

  /** The next row moves under the pointer, so a double click must not answer twice. */
  const answerOnClick = (id: number, answer: SandboxAnswer): ((event: MouseEvent) => void) =>
    singleClick(() => call("sandbox.answer", { thread: tab.id, id, answer }));

  function remarksOn({ kind, target, offer, reason }: BlockedItem): string[] {
    // A change that can be allowed has only one reason: it lies outside the project.
    const isObvious = kind === "write" && offer !== null;
    const remarks = reason && !isObvious ? [displayText(phraseText(reason))] : [];
    if (offer === null) remarks.push(t("sandbox-no-offer"));
    else if (offer !== target) remarks.push(t("sandbox-opens", { offer: displayName(offer) }));
    return remarks;
  }
</script>

<div>
  <h3>{t("sandbox-blocked")}</h3>
  <ul role="list" aria-label={t("sandbox-blocked")}>
    {#each blocked as item (item.id)}
      {const target = $derived(displayName(item.target))}
      <SandboxRow kind={item.kind} target={item.target} remarks={remarksOn(item)}>
        {#snippet choices()}
          {#if item.offer !== null}
            <div class="choices" role="group" aria-label={target}>
              <Button onclick={answerOnClick(item.id, "chat")}>{t("sandbox-for-chat")}</Button>
              {#if !tab.production}
                <Button onclick={answerOnClick(item.id, "project")}>
                  {t("sandbox-for-project")}
                </Button>
              {/if}
            </div>
          {/if}
        {/snippet}
        <IconButton
          icon={X}
          label={t("sandbox-forget", { target })}
          small
          onclick={answerOnClick(item.id, "deny")}
        />
      </SandboxRow>
    {/each}
  </ul>
</div>

<style>
  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    padding: 6px 0 2px;
  }
</style>
