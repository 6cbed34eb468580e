<!-- One path, host or command in the sandbox's dialog, with its remarks and its buttons. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { GrantKind } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { kindName } from "../../widgets/sandbox/sandbox-text";

  interface Props {
    kind: GrantKind;
    target: string;
    remarks?: string[];
    /** The buttons that go below the text. */
    choices?: Snippet;
    /** The button at the row's end. */
    children?: Snippet;
  }
  const { kind, target, remarks = [], choices, children }: Props = $props();
</script>

<li>
  <div class="words">
    <p>
      <span class="dim">{kindName(kind)}</span>
      <code class="verbatim selectable">{displayName(target)}</code>
    </p>
    {#each remarks as remark, index (index)}<small class="dim verbatim">{remark}</small>{/each}
    {@render choices?.()}
  </div>
  {@render children?.()}
</li>

<style>
  li {
    display: flex;
    align-items: flex-start;
    gap: 4px;
    padding: 6px 6px 6px 10px;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  .words {
    display: grid;
    flex: 1;
    align-self: center;
  }
  span {
    margin-right: 3px;
  }
  small {
    font-size: calc(var(--size) - 1px);
  }
</style>
