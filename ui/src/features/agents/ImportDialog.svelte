<!-- The conversations that an agent has of this project, and Sightline doesn't. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { type AgentStatus, call, type Listed, type Project } from "../../ipc";
  import Busy from "../../kit/Busy.svelte";
  import Button from "../../kit/Button.svelte";
  import Dialog from "../../kit/Dialog.svelte";
  import { readable } from "../../kit/readable";
  import { withProgress } from "../../kit/toasts.svelte";
  import { describe, locale, t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import { trust } from "../../model/trust.svelte";
  import { windows } from "../../model/windows.svelte";

  const { agent, project }: { agent: AgentStatus; project: Project } = $props();

  const dates = $derived(
    new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" }),
  );
  const where = untrack(() => ({ project: project.id, agent: agent.id }));
  const close = (): void => void (agents.importing = null);
  const listing = untrack(() => trust.before(project, () => call("session.list", where)));
  void listing.then(
    (listed) => listed ?? close(),
    () => {},
  );

  async function choose(session: Listed): Promise<void> {
    close();
    await withProgress(t("importing"), call("session.import", { ...where, session }));
    await windows.raise("chats");
  }
</script>

{#if !trust.request}
  <Dialog title={t("import-title", { agent: agent.name })} onclose={close}>
    {#await listing}
      <p class="dim waiting" role="status">
        <Busy />{t("progress-starting", { agent: agent.name })}
      </p>
    {:then found}
      {const listed = found ?? []}
      <p class="dim">
        {t("import-text", { count: listed.length, project: readable(project.name) })}
      </p>
      <div class="list">
        {#each listed as session (session.id)}
          <button class="row" onclick={() => choose(session)}>
            <span class="one-line">{readable(session.title ?? "") || t("chat-untitled")}</span>
            {#if session.updated}<small class="dim">{dates.format(session.updated)}</small>{/if}
          </button>
        {/each}
      </div>
    {:catch failure}
      <p class="verbatim selectable" role="alert">{describe(failure)}</p>
    {/await}
    {#snippet actions()}<Button onclick={close}>{t("cancel")}</Button>{/snippet}
  </Dialog>
{/if}

<style>
  .waiting {
    display: flex;
    align-items: center;
    gap: 7px;
  }
  .list {
    max-height: 50vh;
    margin: 0 -8px;
    overflow-y: auto;
  }
  small {
    flex: none;
    margin-left: auto;
  }
</style>
