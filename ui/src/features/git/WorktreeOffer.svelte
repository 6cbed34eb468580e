<!-- In a blank chat, while another is at work in the same folder. -->
<script lang="ts">
  import { GitFork } from "@lucide/svelte";
  import { call, type ThreadSummary } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { t } from "../../kit/words";
  import { isBusy } from "../../model/chat.svelte";
  import { gitWork } from "../../model/git-work.svelte";
  import { Loaded } from "../../model/loaded.svelte";
  import { titleOf, workspace } from "../../model/workspace.svelte";

  const { tab }: { tab: ThreadSummary } = $props();

  const project = $derived(tab.project.id);
  const busy = $derived(
    workspace.current.tabs.find(
      (it) => it.project.id === project && it.id !== tab.id && isBusy(it.activity),
    ),
  );
  const crowded = $derived(busy !== undefined);
  const repository = new Loaded(async () => (crowded ? call("git.repository", { project }) : null));
</script>

{#if busy && repository.value?.branches.length}
  <div role="note">
    <p class="verbatim">{t("worktree-offer", { title: titleOf(busy) })}</p>
    <Button
      icon={GitFork}
      onclick={() => gitWork.open({ type: "add", project: tab.project, thread: tab.id })}
    >
      {t("worktree-offer-yes")}
    </Button>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 8px;
    margin-bottom: 8px;
    padding: 8px 8px 8px 14px;
    border-radius: var(--radius-large);
    background: var(--selected);
  }
  p {
    flex: 1 1 240px;
  }
</style>
