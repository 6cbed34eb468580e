<script lang="ts">
  import { TriangleExclamationPoint } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import ChipFrame from "./ChipFrame.svelte";
  import FileIcon from "./FileIcon.svelte";
  import type { Links } from "./markdown/links";
  import PathLink from "./PathLink.svelte";
  import { lastName, readable } from "./readable";
  import { t } from "./words";

  interface Props {
    path: string;
    folder: boolean;
    /** Another in its list has the same name, so it shows its whole path. */
    twin: boolean;
    /** Nothing is at its path now. */
    missing?: boolean;
    find: Links["find"];
    /** Its buttons. */
    children?: Snippet;
  }
  const { path, folder, twin, missing = false, find, children }: Props = $props();
</script>

<ChipFrame
  title={missing ? t("chip-missing-hint", { path: readable(path) }) : readable(path)}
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
      {readable(twin ? path : lastName(path)) || "."}
    </PathLink>
  {/snippet}
</ChipFrame>
