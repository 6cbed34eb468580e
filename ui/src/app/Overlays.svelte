<!-- The dialogs and menus that any part of the window can open. -->
<script lang="ts">
  import ImportDialog from "../features/agents/ImportDialog.svelte";
  import TrustDialog from "../features/agents/TrustDialog.svelte";
  import UndoDialog from "../features/changes/UndoDialog.svelte";
  import GitDialogs from "../features/git/GitDialogs.svelte";
  import LinkDialog from "../features/guard/LinkDialog.svelte";
  import FolderPicker from "../features/picker/FolderPicker.svelte";
  import RunDialog from "../features/processes/RunDialog.svelte";
  import SandboxDialog from "../features/sandbox/SandboxDialog.svelte";
  import DragGhost from "../kit/DragGhost.svelte";
  import MenuHost from "../kit/MenuHost.svelte";
  import PromptHost from "../kit/PromptHost.svelte";
  import { agents } from "../model/agents.svelte";
  import { gitJob } from "../model/git-job.svelte";
  import { processes } from "../model/processes/processes.svelte";
  import { review } from "../model/review.svelte";
  import { sandboxView } from "../model/sandbox.svelte";
  import { windows } from "../model/windows.svelte";
  import { workspace } from "../model/workspace.svelte";
  import { folderPicker } from "../widgets/folder-picker.svelte";
  import { palette } from "../widgets/palette.svelte";
  import Palette from "./Palette.svelte";

  const sandboxTab = $derived(
    workspace.current.tabs.find((tab) => tab.id === sandboxView.dialogThread),
  );
  const sandbox = $derived(sandboxTab && workspace.findChat(sandboxTab.id)?.state?.sandbox);
</script>

{#each folderPicker.request ? [folderPicker.request] : [] as request (request)}
  <FolderPicker {...request} onclose={() => (folderPicker.request = null)} />
{/each}
{#if agents.importing && workspace.current.project}
  <ImportDialog agent={agents.importing} project={workspace.current.project} />
{/if}
{#if workspace.current.linked_folder && !windows.isChatWindow}
  {#key workspace.current.linked_folder}<LinkDialog
      folder={workspace.current.linked_folder}
    />{/key}
{/if}
{#each review.pendingUndo ? [review.pendingUndo] : [] as request (request)}
  <UndoDialog {request} answer={request.answer} />
{/each}
{#each gitJob.task ? [gitJob.task] : [] as task (task)}<GitDialogs {task} />{/each}
{#if processes.choosingCommand && workspace.current.project}
  <RunDialog project={workspace.current.project} />
{/if}
{#if sandboxTab && sandbox}<SandboxDialog tab={sandboxTab} {sandbox} />{/if}
{#if palette.open}<Palette />{/if}
<TrustDialog />
<DragGhost />
<PromptHost />
<MenuHost />
