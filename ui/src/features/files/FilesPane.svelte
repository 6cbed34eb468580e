<script lang="ts" module>
  import type { ProjectId } from "../../ipc";
  import { Tree } from "./tree.svelte";

  const trees: Record<ProjectId, Tree> = {};
</script>

<script lang="ts">
  import FileTree from "./FileTree.svelte";

  const { project }: { project: ProjectId } = $props();
</script>

{#key project}<FileTree tree={(trees[project] ??= new Tree(project))} />{/key}
