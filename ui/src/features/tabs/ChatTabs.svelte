<script lang="ts">
  import { Plus } from "@lucide/svelte";
  import ActivityMark from "../../kit/ActivityMark.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { readable } from "../../kit/readable";
  import TabStrip from "../../kit/TabStrip.svelte";
  import { t } from "../../kit/words";
  import { titleOf, workspace } from "../../model/workspace.svelte";

  const { tabs, selected } = $derived(workspace.current);
  const manyProjects = $derived(tabs.some((tab) => tab.project.id !== tabs[0]?.project.id));
</script>

<TabStrip
  label={t("chats")}
  {tabs}
  {selected}
  key={(tab) => tab.id}
  name={titleOf}
  onselect={(tab) => workspace.select(tab.id)}
  onclose={(tab) => workspace.close(tab.id)}
>
  {#snippet face(tab)}
    <ActivityMark activity={tab.activity} />
    <span class="one-line">{titleOf(tab)}</span>
    {#if manyProjects}<small class="one-line dim">{readable(tab.project.name)}</small>{/if}
  {/snippet}
  <IconButton icon={Plus} label={t("new-chat")} onclick={() => workspace.newChat()} />
</TabStrip>

<style>
  small {
    flex: none;
    max-width: 90px;
    padding: 0 5px;
    border-radius: 4px;
    background: var(--hover);
  }
</style>
