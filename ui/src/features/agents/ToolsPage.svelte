<!-- Every tool of a chat, active or not, with the reason. -->
<script lang="ts">
  import { RotateCw, Wrench } from "@lucide/svelte";
  import { call, type ThreadId } from "../../ipc";
  import EmptyState from "../../kit/EmptyState.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import PageFrame from "../../kit/PageFrame.svelte";
  import Sheet from "../../kit/Sheet.svelte";
  import { describe, t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import ServerList from "./ServerList.svelte";
  import StateRow from "./StateRow.svelte";

  const { thread, onclose }: { thread: ThreadId; onclose: () => void } = $props();

  const tab = $derived(workspace.current.tabs.find((it) => it.id === thread));
  const chat = $derived(workspace.chats.find((it) => it.id === thread)?.state);
  const outside = $derived(!agents.of(tab?.agent ?? null)?.built_in);
  let checks = $state(0);
  const depends = $derived(
    [chat?.subject.context?.objectType, chat?.mode, chat?.guardrails.version, checks].join(),
  );
  const asked = $derived.by(() => {
    void depends;
    return outside ? null : call("chat.tools", { thread });
  });
</script>

<PageFrame title={t("tools")} {onclose}>
  {#snippet actions()}
    {#if asked}<IconButton icon={RotateCw} label={t("check-again")} onclick={() => checks++} />{/if}
  {/snippet}
  {#if !asked}
    <EmptyState
      icon={Wrench}
      title={t("tools-outside")}
      text={t("tools-outside-text", { agent: agents.nameOf(tab?.agent ?? null) })}
    />
  {:else}
    <Sheet>
      {#await asked}
        <p class="dim" role="status">{t("loading")}</p>
      {:then { tools, servers, object_type, unknown }}
        {const type = $derived(object_type ?? "")}
        {const broken = $derived(servers.filter((it) => it.problem !== null))}
        <p class="dim verbatim">{object_type ? t("tools-narrowed", { type }) : t("tools-all")}</p>
        {#if unknown.length > 0}
          <p class="verbatim" role="alert">{t("tools-unknown", { names: unknown.join(", ") })}</p>
        {/if}
        {#if broken.length > 0}<ServerList servers={broken} />{/if}
        <ul role="list" aria-label={t("tools")}>
          {#each tools.toSorted((a, b) => +b.active - +a.active) as tool, index (index)}
            <StateRow
              name={tool.name}
              detail={tool.description}
              state={tool.active ? "good" : "off"}
              words={t("tool-offered", { reason: tool.reason, type })}
            />
          {/each}
        </ul>
      {:catch failure}
        <p class="verbatim selectable" role="alert">{describe(failure)}</p>
      {/await}
    </Sheet>
  {/if}
</PageFrame>
