<script lang="ts">
  import type { Snippet } from "svelte";
  import ChipFrame from "./ChipFrame.svelte";
  import FileIcon from "./FileIcon.svelte";
  import type { Links } from "./markdown/links";
  import PathLink from "./PathLink.svelte";
  import { lastName, readable } from "./readable";

  interface Props {
    path: string;
    folder: boolean;
    /** Another in its list has the same name, so it shows its whole path. */
    twin: boolean;
    find: Links["find"];
    /** Its buttons. */
    children?: Snippet;
  }
  const { path, folder, twin, find, children }: Props = $props();
</script>

<ChipFrame title={readable(path)} {children}>
  {#snippet icon()}<FileIcon name={path} {folder} />{/snippet}
  {#snippet name()}
    <PathLink text={folder ? null : path} {find} plain>
      {readable(twin ? path : lastName(path)) || "."}
    </PathLink>
  {/snippet}
</ChipFrame>
