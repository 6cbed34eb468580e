<script lang="ts">
  import { FolderTree, Import, ListFilter, MessagesSquare } from "@lucide/svelte";
  import { untrack } from "svelte";
  import EmptyState from "../../kit/EmptyState.svelte";
  import type { Icon } from "../../kit/icon";
  import IconButton from "../../kit/IconButton.svelte";
  import { type MenuItem, openMenu } from "../../kit/menu.svelte";
  import SearchBar from "../../kit/SearchBar.svelte";
  import { t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import { preferences } from "../../model/preferences.svelte";
  import { threadList } from "../../model/threads.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import Hits from "./Hits.svelte";
  import ThreadList from "./ThreadList.svelte";

  const id = $props.id();
  const { all, hits } = $derived(threadList);
  let bar: SearchBar;
  let list: ThreadList | undefined = $state();
  let found: Hits | undefined = $state();
  let now = $state(Date.now());

  $effect(() => {
    if (workspace.current) untrack(() => void threadList.refresh());
    now = Date.now();
    const clock = setInterval(() => (now = Date.now()), 60_000);
    return () => clearInterval(clock);
  });

  // The focus was in the list if it fell to the page when the last thread went.
  let hadThreads = false;
  $effect(() => {
    if (hadThreads && all?.length === 0 && document.activeElement === document.body) bar.summon();
    hadThreads = Boolean(all?.length);
  });

  function chooseGrouping(event: Event): void {
    const item = (label: string, icon: Icon, threads_by_status: boolean): MenuItem => ({
      label,
      icon,
      checked: preferences.current.threads_by_status === threads_by_status,
      run: () => preferences.save({ threads_by_status }),
    });
    openMenu(
      event,
      t("group-threads"),
      [
        item(t("group-by-project"), FolderTree, false),
        item(t("group-by-status"), ListFilter, true),
      ],
      (agents.survey?.agents ?? [])
        .filter((it) => it.program && !it.built_in)
        .map((agent) => ({
          label: t("import-from", { agent: agent.name }),
          icon: Import,
          run: () => (agents.importing = agent),
        })),
    );
  }
</script>

<SearchBar
  bind:this={bar}
  bind:query={() => threadList.query, (query) => threadList.search(query)}
  label={t("search-messages")}
  results={found}
  {id}
  onleave={() => list?.focus()}
>
  <IconButton
    icon={ListFilter}
    label={t("group-threads")}
    aria-haspopup="menu"
    onclick={chooseGrouping}
  />
</SearchBar>

{#if hits?.length === 0}
  <p class="dim" role="status">{threadList.problem || t("search-no-message")}</p>
{:else if hits}
  <Hits bind:this={found} {hits} {id} {now} />
{:else if all?.length === 0}
  <EmptyState
    icon={MessagesSquare}
    title={t("threads-empty-title")}
    text={t("threads-empty-text")}
  />
{:else if all}
  <ThreadList bind:this={list} {all} {now} />
{/if}

<style>
  p {
    padding: 6px 14px;
  }
</style>
