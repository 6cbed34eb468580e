<script lang="ts">
  import type { Snippet } from "svelte";
  import FileIcon from "./FileIcon.svelte";
  import type { Links } from "./markdown/links";
  import PathLink from "./PathLink.svelte";
  import { lastName, readable } from "./readable";

  interface Props {
    path: string;
    folder: boolean;
    find: Links["find"];
    /** Its buttons. */
    children?: Snippet;
  }
  const { path, folder, find, children }: Props = $props();
</script>

<li title={readable(path)} class={{ bare: !children }}>
  <FileIcon name={path} {folder} />
  <span class="one-line">
    <PathLink text={folder ? null : path} {find} plain>{readable(lastName(path))}</PathLink>
  </span>
  {@render children?.()}
</li>

<style>
  li {
    display: flex;
    align-items: center;
    max-width: min(100%, 300px);
    min-height: 26px;
    padding-left: 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--background);
    font-size: calc(var(--size) - 1px);
  }
  span {
    margin: 0 2px 0 5px;
  }
  .bare {
    padding-right: 6px;
  }
</style>
