<!-- The Threads pane: the search box, and below it the search's results or the list of threads. -->
<script lang="ts">
  import { FolderTree, Import, ListFilter, MessagesSquare } from "@lucide/svelte";
  import { untrack } from "svelte";
  import { dependOn } from "../../kit/depend-on";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { t } from "../../kit/i18n";
  import type { Icon } from "../../kit/icon";
  import IconButton from "../../kit/IconButton.svelte";
  import { type MenuItem, openMenu } from "../../kit/menu.svelte";
  import SearchBar from "../../kit/SearchBar.svelte";
  import { agents } from "../../model/agents.svelte";
  import { preferences } from "../../model/preferences.svelte";
  import { threadList } from "../../model/thread-list.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import MessageResults from "./MessageResults.svelte";
  import ThreadList from "./ThreadList.svelte";

  const id = $props.id();
  const { all, hits } = $derived(threadList);
  let bar: SearchBar;
  let list: ThreadList | undefined = $state();
  let results: MessageResults | undefined = $state();
  let now = $state(Date.now());

  $effect(() => {
    dependOn(workspace.current);
    untrack(() => void threadList.refresh());
    now = Date.now();
    const clock = setInterval(() => (now = Date.now()), 60_000);
    return () => clearInterval(clock);
  });

  // When the last thread is deleted the focus falls to the body, and moves on to the search box.
  let hadThreads = false;
  $effect(() => {
    if (hadThreads && all?.length === 0 && document.activeElement === document.body) bar.focus();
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
        .filter((agent) => agent.program && !agent.built_in)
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
  {results}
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
  <p class="dim" role="status">{threadList.errorText || t("search-no-message")}</p>
{:else if hits}
  <MessageResults bind:this={results} {hits} {id} {now} />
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
