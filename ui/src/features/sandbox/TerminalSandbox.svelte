<!-- The button in the footer of an agent's terminal that says whether it is sandboxed. -->
<script lang="ts">
  import type { SandboxState, ThreadId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { sandboxView } from "../../model/sandbox.svelte";
  import { describeSandbox, statusIcon, statusName } from "../../widgets/sandbox/sandbox-text";

  const { thread, sandbox }: { thread: ThreadId; sandbox: SandboxState } = $props();
</script>

<Button
  look="quiet"
  icon={statusIcon(sandbox)}
  title={describeSandbox(sandbox)}
  aria-haspopup="dialog"
  onclick={() => (sandboxView.dialogThread = thread)}
>
  {statusName(sandbox)}
</Button>
