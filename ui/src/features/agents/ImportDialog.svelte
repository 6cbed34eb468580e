<!--
  Lists an agent's sessions in this project that Sightline doesn't have, and imports the chosen one.
-->
<script lang="ts">
  import { untrack } from "svelte";
  import { type AgentStatus, call, type ListedSession, type Project } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import Dialog from "../../kit/Dialog.svelte";
  import { errorMessage, locale, t } from "../../kit/i18n";
  import Spinner from "../../kit/Spinner.svelte";
  import { withProgress } from "../../kit/toasts.svelte";
  import { agents } from "../../model/agents.svelte";
  import { trust } from "../../model/trust.svelte";
  import { windows } from "../../model/windows.svelte";

  const { agent, project }: { agent: AgentStatus; project: Project } = $props();

  const dateFormat = $derived(
    new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" }),
  );
  const args = untrack(() => ({ project: project.id, agent: agent.id }));
  const listing = untrack(() => trust.runTrusted(project, () => call("session.list", args)));
  // An undefined list means that the user declined to trust the project. The markup shows an error.
  void listing.then(
    (sessions) => {
      if (!sessions) close();
    },
    () => {},
  );

  function close(): void {
    agents.importing = null;
  }

  async function importSession(session: ListedSession): Promise<void> {
    close();
    await withProgress(t("importing"), call("session.import", { ...args, session }));
    await windows.raise("chats");
  }
</script>

{#if !trust.request}
  <Dialog title={t("import-title", { agent: agent.name })} onclose={close}>
    {#await listing}
      <p class="dim waiting" role="status">
        <Spinner />{t("progress-starting", { agent: agent.name })}
      </p>
    {:then found}
      {const sessions = found ?? []}
      <p class="dim">
        {t("import-text", { count: sessions.length, project: displayName(project.name) })}
      </p>
      <div class="list">
        {#each sessions as session (session.id)}
          <button class="row" onclick={() => importSession(session)}>
            <span class="one-line">{displayName(session.title ?? "") || t("chat-untitled")}</span>
            {#if session.updated}<small class="dim">
                {dateFormat.format(session.updated)}
              </small>{/if}
          </button>
        {/each}
      </div>
    {:catch error}
      <p class="verbatim selectable" role="alert">{errorMessage(error)}</p>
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
