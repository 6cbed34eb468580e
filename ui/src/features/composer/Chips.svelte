<script lang="ts">
  import { Pin, X } from "@lucide/svelte";
  import { call, type Chips, type ThreadId } from "../../ipc";
  import Chip from "../../kit/Chip.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { readable } from "../../kit/readable";
  import { t } from "../../kit/words";

  const {
    thread,
    chips,
    links,
    onremove,
  }: { thread: ThreadId; chips: Chips; links: Links; onremove: () => void } = $props();

  async function remove(path: string): Promise<void> {
    onremove();
    await call("remove_chip", { thread, path });
  }
</script>

<!-- WebKit drops the role of a list that shows no bullets, unless it is spelled out. -->
<ul role="list" aria-label={t("context")}>
  {#each chips as { path, kind, pinned } (path)}
    <Chip {path} folder={kind === "folder"} find={links.find}>
      <IconButton
        icon={Pin}
        label={t("chip-pin", { path: readable(path) })}
        title={t("chip-pin-hint")}
        aria-pressed={pinned}
        small
        onclick={() => call("pin_chip", { thread, path, pinned: !pinned })}
      />
      <IconButton
        icon={X}
        label={t("chip-remove", { path: readable(path) })}
        small
        onclick={() => remove(path)}
      />
    </Chip>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    max-height: 20vh;
    margin-bottom: 5px;
    padding: 0;
    overflow-y: auto;
  }
  ul :global([aria-pressed="true"] svg) {
    fill: currentColor;
  }
</style>
