<!-- A button that copies a text to the clipboard, and briefly confirms that. -->
<script lang="ts">
  import { Check, Copy } from "@lucide/svelte";
  import { t } from "./i18n";
  import IconButton from "./IconButton.svelte";
  import { announce } from "./toasts.svelte";

  const { text, label }: { text: string; label: string } = $props();
  let copied = $state(false);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    announce(t("copied"));
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<IconButton icon={copied ? Check : Copy} {label} small onclick={copy} />
