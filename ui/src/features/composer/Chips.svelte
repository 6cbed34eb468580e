<!-- The context chips and attachments of the next message. -->
<script lang="ts">
  import { Pin, X } from "@lucide/svelte";
  import { call, type ThreadId, type ThreadState } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { baseName, duplicateNames } from "../../kit/paths";
  import type { Chat } from "../../model/chat.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { createLinks } from "../../widgets/file-links";
  import AttachmentChip from "../../widgets/message/AttachmentChip.svelte";
  import ContextChip from "../../widgets/message/ContextChip.svelte";
  import { MissingPaths } from "./missing-paths.svelte";
  import OverflowList from "./OverflowList.svelte";

  interface Props {
    chat: Chat;
    state: ThreadState;
    files: ProjectFiles;
    onremove: () => void;
  }
  const { chat, state, files, onremove }: Props = $props();

  const links = $derived(createLinks(files));
  const ambiguousNames = $derived(duplicateNames(state.chips));
  const missing = new MissingPaths();
  /** The paths as one string, which stays equal when something else in the chat's state changes. */
  const paths = $derived(JSON.stringify(state.chips.map((chip) => chip.path)));

  $effect(() => {
    if (chat.isActive && paths !== "[]") return missing.watch(files.id, JSON.parse(paths));
  });

  async function remove(command: (thread: ThreadId) => Promise<unknown>): Promise<void> {
    onremove();
    await chat.runInOrder(command);
  }
</script>

<OverflowList label={t("context")}>
  {#each state.chips as { path, kind, pinned } (path)}
    <ContextChip
      {path}
      folder={kind === "folder"}
      ambiguous={ambiguousNames.has(baseName(path))}
      missing={missing.current.includes(path)}
      find={links.find}
    >
      <IconButton
        icon={Pin}
        label={t("chip-pin", { path: displayName(path) })}
        title={t("chip-pin-hint")}
        aria-pressed={pinned}
        small
        onclick={() =>
          chat.runInOrder((thread) => call("chip.pin", { thread, path, pinned: !pinned }))}
      />
      <IconButton
        icon={X}
        label={t("chip-remove", { path: displayName(path) })}
        small
        onclick={() => remove((thread) => call("chip.remove", { thread, path }))}
      />
    </ContextChip>
  {/each}
  {#each state.attachments as attachment (attachment.id)}
    <AttachmentChip {attachment}>
      <IconButton
        icon={X}
        label={t("chip-remove", { path: displayName(attachment.name) })}
        small
        onclick={() => remove((thread) => call("attachment.remove", { thread, id: attachment.id }))}
      />
    </AttachmentChip>
  {/each}
</OverflowList>
