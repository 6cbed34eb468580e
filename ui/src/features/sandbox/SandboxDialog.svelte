<!-- A thread's sandbox: its status, the project's switch, and what is allowed and was blocked. -->
<script lang="ts">
  import { call, type SandboxState, type ThreadSummary } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName, displayText } from "../../kit/control-characters";
  import Dialog from "../../kit/Dialog.svelte";
  import { phraseText, t } from "../../kit/i18n";
  import { sandboxView } from "../../model/sandbox.svelte";
  import { describeSandbox, statusIcon, statusName } from "../../widgets/sandbox/sandbox-text";
  import AllowedList from "./AllowedList.svelte";
  import BlockedList from "./BlockedList.svelte";

  const { tab, sandbox }: { tab: ThreadSummary; sandbox: SandboxState } = $props();

  const Glyph = $derived(statusIcon(sandbox));
  const close = (): void => void (sandboxView.dialogThread = null);
  // The dialog also goes when its tab is closed, and must not come back with that tab.
  $effect(() => close);

  /** The box shows the host's state, so that it never shows a change that has failed. */
  async function toggle(event: MouseEvent): Promise<void> {
    event.preventDefault();
    await call("sandbox.set_enabled", { project: tab.project.id, enabled: !sandbox.enabled });
  }
</script>

<Dialog title={t("sandbox")} broad onclose={close}>
  <!-- The focus starts here and not on the switch, which a stray key would turn off. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
  <section class="content" aria-label={statusName(sandbox)} tabindex="0">
    <div class="status">
      <Glyph color={sandbox.status.type === "on" ? "var(--accent)" : "var(--dim)"} />
      <div>
        <strong>{statusName(sandbox)}</strong>
        <p class="dim verbatim selectable">{describeSandbox(sandbox)}</p>
      </div>
    </div>
    <div>
      <label>
        <input
          type="checkbox"
          checked={sandbox.enabled}
          disabled={sandbox.required && sandbox.enabled}
          onclick={toggle}
        />
        {t("sandbox-switch", { project: displayName(tab.project.name) })}
      </label>
      {#if sandbox.required}<p class="note dim">{t("sandbox-required")}</p>{/if}
      <p class="note outdated" role="status">
        {sandbox.outdated ? t("sandbox-outdated", { place: tab.place }) : ""}
      </p>
    </div>
    {#each sandbox.notices as notice, index (index)}
      <p class="outdated verbatim selectable">{displayText(phraseText(notice))}</p>
    {/each}
    {#if sandbox.blocked.length > 0}<BlockedList {tab} blocked={sandbox.blocked} />{/if}
    {#if sandbox.status.type === "on" || sandbox.allowed.length > 0}
      <AllowedList {tab} allowed={sandbox.allowed} />
    {/if}
  </section>
  {#snippet actions()}<Button onclick={close}>{t("close-card")}</Button>{/snippet}
</Dialog>

<style>
  .content {
    display: grid;
    gap: 12px;
    margin: 0 -8px;
    padding: 4px 8px;
    overflow-y: auto;
    border-radius: var(--radius);
  }
  .status,
  label {
    display: flex;
    gap: 8px;
  }
  .status > :global(svg) {
    margin-top: 2px;
  }
  strong {
    font-weight: 600;
  }
  label {
    align-items: center;
    min-height: var(--row);
    overflow-wrap: anywhere;
  }
  input:disabled {
    opacity: 0.4;
  }
  .note {
    padding-left: calc(var(--icon) + 8px);
  }
  .outdated {
    color: var(--warning);
  }
  .content :global(h3) {
    padding-bottom: 4px;
    color: var(--dim);
    font-size: calc(var(--size) - 1px);
    font-weight: 600;
  }
  .content :global(ul) {
    padding: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
