<script lang="ts">
  import { Pin, X } from "@lucide/svelte";
  import { call, type ThreadId, type ThreadState } from "../../ipc";
  import AttachmentChip from "../../kit/AttachmentChip.svelte";
  import Chip from "../../kit/Chip.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { lastName, readable, sharedNames } from "../../kit/readable";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import type { ProjectFiles } from "../../model/files/project";
  import { MissingPaths } from "./missing.svelte";
  import ShortList from "./ShortList.svelte";

  interface Props {
    chat: Chat;
    state: ThreadState;
    files: ProjectFiles;
    onremove: () => void;
  }
  const { chat, state, files, onremove }: Props = $props();

  const shared = $derived(sharedNames(state.chips));
  const missing = new MissingPaths();
  /** As one text, which stays the same when something else in the chat's state changes. */
  const paths = $derived(JSON.stringify(state.chips.map((chip) => chip.path)));

  $effect(() => {
    if (chat.inFront && paths !== "[]") return missing.watch(files.id, JSON.parse(paths));
  });

  async function remove(command: (thread: ThreadId) => Promise<unknown>): Promise<void> {
    onremove();
    await chat.change(command);
  }
</script>

<ShortList label={t("context")}>
  {#each state.chips as { path, kind, pinned } (path)}
    <Chip
      {path}
      folder={kind === "folder"}
      twin={shared.has(lastName(path))}
      missing={missing.current.includes(path)}
      find={files.links.find}
    >
      <IconButton
        icon={Pin}
        label={t("chip-pin", { path: readable(path) })}
        title={t("chip-pin-hint")}
        aria-pressed={pinned}
        small
        onclick={() => chat.change((thread) => call("chip.pin", { thread, path, pinned: !pinned }))}
      />
      <IconButton
        icon={X}
        label={t("chip-remove", { path: readable(path) })}
        small
        onclick={() => remove((thread) => call("chip.remove", { thread, path }))}
      />
    </Chip>
  {/each}
  {#each state.attachments as attachment (attachment.id)}
    <AttachmentChip {attachment}>
      <IconButton
        icon={X}
        label={t("chip-remove", { path: readable(attachment.name) })}
        small
        onclick={() => remove((thread) => call("attachment.remove", { thread, id: attachment.id }))}
      />
    </AttachmentChip>
  {/each}
</ShortList>
