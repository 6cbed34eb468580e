<script lang="ts">
  import { Pin, X } from "@lucide/svelte";
  import { call, type ThreadId, type ThreadState } from "../../ipc";
  import AttachmentChip from "../../kit/AttachmentChip.svelte";
  import Chip from "../../kit/Chip.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import type { Links } from "../../kit/markdown/links";
  import { lastName, readable, sharedNames } from "../../kit/readable";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";

  interface Props {
    chat: Chat;
    state: ThreadState;
    links: Links;
    onremove: () => void;
  }
  const { chat, state, links, onremove }: Props = $props();

  const shared = $derived(sharedNames(state.chips));

  async function remove(command: (thread: ThreadId) => Promise<unknown>): Promise<void> {
    onremove();
    await chat.change(command);
  }
</script>

<!-- WebKit drops the role of a list that shows no bullets, unless it is spelled out. -->
<ul role="list" aria-label={t("context")}>
  {#each state.chips as { path, kind, pinned } (path)}
    <Chip {path} folder={kind === "folder"} twin={shared.has(lastName(path))} find={links.find}>
      <IconButton
        icon={Pin}
        label={t("chip-pin", { path: readable(path) })}
        title={t("chip-pin-hint")}
        aria-pressed={pinned}
        small
        onclick={() => chat.change((thread) => call("pin_chip", { thread, path, pinned: !pinned }))}
      />
      <IconButton
        icon={X}
        label={t("chip-remove", { path: readable(path) })}
        small
        onclick={() => remove((thread) => call("remove_chip", { thread, path }))}
      />
    </Chip>
  {/each}
  {#each state.attachments as attachment (attachment.id)}
    <AttachmentChip {attachment}>
      <IconButton
        icon={X}
        label={t("chip-remove", { path: readable(attachment.name) })}
        small
        onclick={() => remove((thread) => call("detach", { thread, id: attachment.id }))}
      />
    </AttachmentChip>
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
