<!-- A file or folder in a message's context. -->
<script lang="ts">
  import { TriangleExclamationPoint } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import ChipFrame from "../../kit/ChipFrame.svelte";
  import { displayName } from "../../kit/control-characters";
  import FileIcon from "../../kit/FileIcon.svelte";
  import { t } from "../../kit/i18n";
  import type { Links } from "../../kit/markdown/links";
  import PathLink from "../../kit/PathLink.svelte";
  import { baseName } from "../../kit/paths";

  interface Props {
    path: string;
    folder: boolean;
    /** Whether another chip in the list has the same name. The chip then shows its whole path. */
    ambiguous: boolean;
    /** Whether nothing exists at the chip's path. */
    missing?: boolean;
    find: Links["find"];
    /** The chip's buttons. */
    children?: Snippet;
  }
  const { path, folder, ambiguous, missing = false, find, children }: Props = $props();
</script>

<ChipFrame
  title={missing ? t("chip-missing-hint", { path: displayName(path) }) : displayName(path)}
  warning={missing ? t("chip-missing") : undefined}
  {children}
>
  {#snippet icon()}
    {#if missing}<TriangleExclamationPoint color="var(--warning)" />{:else}<FileIcon
        name={path}
        {folder}
      />{/if}
  {/snippet}
  {#snippet name()}
    <PathLink text={folder || missing ? null : path} {find} plain>
      {displayName(ambiguous ? path : baseName(path)) || "."}
    </PathLink>
  {/snippet}
</ChipFrame>
