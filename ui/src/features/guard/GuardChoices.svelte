<!-- The controls that choose a chat's guard mode and environment, and lead to its sandbox. -->
<script lang="ts">
  import { ChevronDown, Info, ShieldCheck } from "@lucide/svelte";
  import {
    call,
    type GuardMode,
    type SandboxState,
    type ThreadState,
    type ThreadSummary,
  } from "../../ipc";
  import ChoiceButton from "../../kit/ChoiceButton.svelte";
  import { t } from "../../kit/i18n";
  import type { MenuItem } from "../../kit/menu.svelte";
  import { ask, type Prompt } from "../../kit/prompt.svelte";
  import { notify } from "../../kit/toasts.svelte";
  import { sandboxView } from "../../model/sandbox.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import { palette, withTitle } from "../../widgets/palette.svelte";
  import { statusIcon, statusName } from "../../widgets/sandbox/sandbox-text";

  const { tab, thread }: { tab: ThreadSummary; thread: ThreadState } = $props();

  const MODES: GuardMode[] = ["ask-first", "edit-freely", "only-dangerous"];
  const { subject, guardrails, sandbox } = $derived(thread);
  const mode = $derived(subject.production ? "ask-first" : guardrails.mode);
  const isSandboxed = $derived(sandbox?.status.type === "on");
  const environments = $derived(
    [...guardrails.environments, subject.environment, subject.context?.envId].filter(
      (id, index, all) => id && all.indexOf(id) === index,
    ),
  );

  function groups(): MenuItem[][] {
    const item = (option: GuardMode): MenuItem => ({
      label: t("guard-mode", { mode: option }),
      hint:
        subject.production && option !== mode
          ? t("guard-mode-production")
          : option === "edit-freely" && isSandboxed
            ? t("guard-mode-sandboxed")
            : t("guard-mode-hint", { mode: option }),
      checked: option === mode,
      disabled: subject.production && option !== mode,
      run: async () => {
        if (!subject.production)
          await call("guard.set_mode", { project: tab.project.id, mode: option });
      },
    });
    const limits: Prompt = {
      title: t("guard-limits"),
      text: t("guard-limits-text"),
      yes: t("close-card"),
      infoOnly: true,
    };
    const limitsItem: MenuItem = { label: t("guard-limits"), icon: Info, run: () => ask(limits) };
    return [MODES.map(item), sandbox ? [sandboxItem(sandbox), limitsItem] : [limitsItem]];
  }

  function sandboxItem(state: SandboxState): MenuItem {
    const count = state.blocked.length;
    const status = state.status.type === "unknown" ? "" : statusName(state);
    const hints = [status, count > 0 ? t("sandbox-blocked-count", { count }) : ""];
    return {
      label: t("sandbox-open"),
      hint: hints.filter(Boolean).join(" · "),
      icon: statusIcon(state),
      run: () => (sandboxView.dialogThread = tab.id),
    };
  }

  async function chooseEnvironment(id: string): Promise<void> {
    await call("chat.set_environment", { thread: tab.id, environment: id || null });
    notify(t("environment-note"));
  }

  const environmentItem = (id: string): MenuItem => ({
    label: id || t("environment-none"),
    checked: id === (subject.environment ?? ""),
    run: () => chooseEnvironment(id),
  });

  palette.register(
    () =>
      tab.id === workspace.activeTab?.id && [
        ...withTitle(t("guardrails"), groups().flat()),
        ...withTitle(
          t("environment"),
          ["", ...environments].map((id) => environmentItem(id ?? "")),
        ),
      ],
  );
</script>

<ChoiceButton
  label={t("guardrails")}
  name={t("guard-mode", { mode })}
  detail={sandbox && isSandboxed ? statusName(sandbox) : undefined}
  icon={sandbox && isSandboxed ? statusIcon(sandbox) : ShieldCheck}
  {groups}
/>
<span class={["choice", { production: subject.production }]}>
  <!-- The select lies invisibly over the text of its value, which gives it its width. -->
  <span class="one-line" aria-hidden="true">
    {subject.environment ?? t("environment-none")}
  </span><ChevronDown />
  <select
    aria-label={t("environment")}
    title={t("environment-note")}
    bind:value={() => subject.environment ?? "", chooseEnvironment}
  >
    <option value="">{t("environment-none")}</option>
    {#each environments as id (id)}<option value={id}>{id}</option>{/each}
  </select>
</span>

<style>
  .choice {
    position: relative;
    display: flex;
    align-items: center;
    gap: 4px;
    height: var(--control);
    padding: 0 8px;
    border-radius: var(--radius);
  }
  .production {
    color: var(--danger);
    font-weight: 600;
  }
  select {
    position: absolute;
    inset: 0;
    width: 100%;
    padding: 0;
    border: 0;
    border-radius: inherit;
    background: none;
    color: transparent;
    font: inherit;
    appearance: none;
  }
  option {
    background: var(--raised);
    color: var(--text);
    font-weight: 400;
  }
  @media (hover: hover) {
    .choice:hover {
      background: var(--hover);
    }
  }
</style>
