<!-- Denies a request, and tells the agent what to do instead. -->
<script lang="ts">
  import type { Decision, ThreadId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/i18n";
  import { handleKey } from "../../kit/keys";
  import { cardDrafts } from "../../model/card-drafts.svelte";

  interface Props {
    thread: ThreadId;
    position: number;
    decide: (decision: Decision) => Promise<void>;
    oncancel: () => void;
  }
  const { thread, position, decide, oncancel }: Props = $props();

  const text = $derived(cardDrafts.get(thread, position, "instead")?.[0] ?? "");
  const deny = (): Promise<void> => decide({ type: "deny", instead: text.toWellFormed() });
</script>

<textarea
  class="field"
  rows="2"
  aria-label={t("instead")}
  placeholder={t("instead-placeholder")}
  bind:value={() => text, (typed) => cardDrafts.set(thread, position, "instead", [typed])}
  onkeydown={(event) => handleKey(event, { Enter: deny, Escape: oncancel })}></textarea>
<Button onclick={oncancel}>{t("cancel")}</Button>
<Button look="primary" onclick={deny}>{text.trim() ? t("instead-send") : t("deny")}</Button>

<style>
  textarea {
    width: 100%;
    height: auto;
    padding-block: 5px;
    resize: none;
  }
</style>
