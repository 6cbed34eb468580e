<!-- One agent: whether it is installed and signed in, and the actions that change that. -->
<script lang="ts">
  import {
    Download,
    Ellipsis,
    History,
    Import,
    LogIn,
    Plus,
    RotateCw,
    Upload,
    X,
  } from "@lucide/svelte";
  import { type AgentStatus, call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName } from "../../kit/control-characters";
  import { errorMessage, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { type MenuItem, openMenu } from "../../kit/menu.svelte";
  import { notify } from "../../kit/toasts.svelte";
  import { agents } from "../../model/agents.svelte";
  import { pages } from "../../model/pages.svelte";
  import { threadIcon } from "../../widgets/threads/thread-icon";
  import AddModelDialog from "./AddModelDialog.svelte";
  import AgentProgress from "./AgentProgress.svelte";
  import { signInItems } from "./sign-in";

  const { agent }: { agent: AgentStatus } = $props();

  const { id, name } = $derived(agent);
  const agentState = $derived(agents.states[id]);
  const introduction = $derived(agent.program ? agentState?.introduction : undefined);
  const account = $derived(introduction?.account);
  const methods = $derived(introduction?.methods ?? []);
  const loginExpired = $derived(pages.current?.type === "agents" && pages.current.signIn === id);
  const version = $derived(agent.copy ?? introduction?.version);
  const Glyph = $derived(threadIcon({ agent: id, place: "chat" }));
  const keyNote = $derived(agent.program ? agents.apiKeyNote(agent, account) : "");

  let addingModel = $state(false);

  const statusText = $derived.by(() => {
    if (!agent.program)
      return agent.cli
        ? t("agent-needs-adapter", { cli: agent.cli })
        : agents.unavailableReason(agent);
    if (agent.built_in) return t("agent-ready");
    if (!account) return t("agent-found");
    if (!account.signed_in) return t("agent-signed-out");
    return account.details.length > 0
      ? t("agent-signed-in", { account: account.details.join(" · ") })
      : t("agent-ready");
  });

  async function install(): Promise<void> {
    if (await call("agent.install", { agent: id })) notify(t("agent-up-to-date", { agent: name }));
  }

  function showMenu(event: Event): void {
    const items: MenuItem[] = [
      { label: t("check-again"), icon: RotateCw, run: () => call("agent.check", { agent: id }) },
      { label: t("import-open"), icon: Import, run: () => (agents.importing = agent) },
    ];
    if (agent.copy) items.push({ label: t("agent-update"), icon: Upload, run: install });
    if (agent.earlier_copy) {
      items.push({
        label: t("agent-roll-back", { version: agent.earlier_copy }),
        icon: History,
        run: () => call("agent.roll_back", { agent: id }),
      });
    }
    if (agent.copy) {
      items.push({
        label: t("agent-remove"),
        hint: t("agent-remove-hint"),
        icon: X,
        run: () => call("agent.uninstall", { agent: id }),
      });
    } else if (agent.install) {
      items.push({ label: t("agent-install-own"), icon: Download, run: install });
    }
    openMenu(event, name, items, signInItems(agent, methods));
  }
</script>

<li aria-label={name}>
  <div class="head">
    <span class={["glyph", { dim: !agent.program }]}><Glyph /></span>
    <div class="words">
      <p>
        <strong>{name}</strong>
        {#if version}<span class="dim selectable">{version}</span>{/if}
      </p>
      <p class="dim verbatim selectable" title={agent.program && displayName(agent.program)}>
        {statusText}
      </p>
    </div>
    {#if agentState?.work}
      <Button onclick={() => call("agent.cancel", { agent: id })}>{t("cancel")}</Button>
    {:else if agent.built_in && agent.program}
      <Button onclick={() => pages.show({ type: "models" })}>{t("models")}</Button>
    {:else if agent.built_in}
      <Button look="primary" icon={Plus} onclick={() => (addingModel = true)}>
        {t("model-add")}
      </Button>
    {:else if agent.program}
      {#if (account?.signed_in === false || loginExpired) && methods.length > 0}
        <Button
          look="primary"
          icon={LogIn}
          aria-haspopup="menu"
          onclick={(event) => openMenu(event, t("sign-in"), signInItems(agent, methods))}
        >
          {t("sign-in")}
        </Button>
      {/if}
      <IconButton
        icon={Ellipsis}
        label={t("actions-for", { name })}
        aria-haspopup="menu"
        onclick={showMenu}
      />
    {:else if agent.install}
      <Button look={agent.cli ? "primary" : "plain"} icon={Download} onclick={install}>
        {agent.cli ? t("agent-install-adapter") : t("agent-install")}
      </Button>
    {/if}
  </div>
  {#if keyNote}<p class="more note verbatim">{keyNote}</p>{/if}
  {#if agentState?.work}
    <div class="more"><AgentProgress work={agentState.work} /></div>
  {:else if agentState?.error}
    <p class="more error verbatim selectable" role="alert">{errorMessage(agentState.error)}</p>
  {/if}
</li>
{#if addingModel}<AddModelDialog onclose={() => (addingModel = false)} />{/if}

<style>
  li {
    display: grid;
    gap: 4px;
    padding: 9px 8px 9px 12px;
    text-align: start;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 6px;
  }
  .glyph {
    display: flex;
    margin-right: 4px;
  }
  .glyph:not(.dim) {
    color: var(--accent);
  }
  .words {
    flex: 1 1 140px;
  }
  strong {
    font-weight: 600;
  }
  .more {
    padding: 0 4px 0 calc(var(--icon) + 10px);
  }
  .note {
    color: var(--warning);
  }
</style>
