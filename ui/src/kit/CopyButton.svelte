<script lang="ts">
  import { Check, Copy } from "@lucide/svelte";
  import IconButton from "./IconButton.svelte";
  import { announce } from "./toasts.svelte";
  import { t } from "./words";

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
