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
    /** The paths of its list. If another has the same name, it shows its whole path. */
    among: { path: string }[];
    find: Links["find"];
    /** Its buttons. */
    children?: Snippet;
  }
  const { path, folder, among, find, children }: Props = $props();

  const own = $derived(lastName(path));
  const shared = $derived(among.some((it) => it.path !== path && lastName(it.path) === own));
</script>

<ChipFrame title={readable(path)} {children}>
  {#snippet icon()}<FileIcon name={path} {folder} />{/snippet}
  {#snippet name()}
    <PathLink text={folder ? null : path} {find} plain>
      {readable(shared ? path : own) || "."}
    </PathLink>
  {/snippet}
</ChipFrame>
