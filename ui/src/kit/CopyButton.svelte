<!-- A button that copies a text to the clipboard, and briefly confirms that. -->
<script lang="ts">
  import { Check, Copy } from "@lucide/svelte";
  import { t } from "./i18n";
  import IconButton from "./IconButton.svelte";
  import { announce } from "./toasts.svelte";

  /** A text that is costly to make is given as a function. */
  const { text, label }: { text: string | (() => string); label: string } = $props();
  let copied = $state(false);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(typeof text === "string" ? text : text());
    announce(t("copied"));
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<IconButton icon={copied ? Check : Copy} {label} small onclick={copy} />
