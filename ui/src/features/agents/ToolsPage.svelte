<!-- Lists every tool of a chat, with the reason why it is active or not. -->
<script lang="ts">
  import { RotateCw } from "@lucide/svelte";
  import { call, type ThreadId } from "../../ipc";
  import { dependOn } from "../../kit/depend-on";
  import { errorMessage, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import PageBody from "../../kit/PageBody.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";
  import { agents } from "../../model/agents.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import ServerList from "./ServerList.svelte";
  import StatusRow from "./StatusRow.svelte";

  const { thread, onclose }: { thread: ThreadId; onclose: () => void } = $props();

  const tab = $derived(workspace.current.tabs.find((tab) => tab.id === thread));
  const threadState = $derived(workspace.findChat(thread)?.state);
  const isExternalAgent = $derived(!agents.find(tab?.agent ?? null)?.built_in);
  let checkCount = $state(0);
  /**
   * What the list depends on, as one string, so that other changes to the state don't reload it.
   */
  const reloadKey = $derived(
    [
      threadState?.subject.context?.objectType,
      threadState?.agent,
      threadState?.mode,
      threadState?.guardrails.version,
      checkCount,
    ].join(),
  );
  const toolList = $derived.by(() => {
    dependOn(reloadKey);
    return call("chat.tools", { thread });
  });
</script>

<PageFrame title={t("tools")} {onclose}>
  {#snippet actions()}
    <IconButton icon={RotateCw} label={t("check-again")} onclick={() => checkCount++} />
  {/snippet}
  <PageBody>
    {#await toolList}
      <p class="dim" role="status">{t("loading")}</p>
    {:then { tools, servers, object_type, unknown }}
      {const type = $derived(object_type ?? "")}
      {const failedServers = $derived(servers.filter((server) => server.error !== null))}
      <p class="dim verbatim">{object_type ? t("tools-narrowed", { type }) : t("tools-all")}</p>
      {#if isExternalAgent}
        <p class="dim verbatim">
          {t("tools-outside", { agent: agents.nameOf(tab?.agent ?? null) })}
        </p>
      {/if}
      {#if unknown.length > 0}
        <p class="verbatim" role="alert">{t("tools-unknown", { names: unknown.join(", ") })}</p>
      {/if}
      {#if failedServers.length > 0}<ServerList servers={failedServers} />{/if}
      <ul role="list" aria-label={t("tools")}>
        {#each tools.toSorted((a, b) => Number(b.active) - Number(a.active)) as tool, index (index)}
          <StatusRow
            name={tool.name}
            detail={tool.description ?? t("tool-about", { name: tool.name.replace(/.*\//, "") })}
            status={tool.active ? "good" : "off"}
            statusText={t("tool-offered", { reason: tool.reason, type })}
          />
        {/each}
      </ul>
    {:catch error}
      <p class="verbatim selectable" role="alert">{errorMessage(error)}</p>
    {/await}
  </PageBody>
</PageFrame>
