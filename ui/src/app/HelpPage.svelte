<script lang="ts">
  import { ClipboardCopy, ExternalLink, SquareTerminal } from "@lucide/svelte";
  import mark from "../../../icons/icon.svg";
  import { call } from "../ipc";
  import Button from "../kit/Button.svelte";
  import { written } from "../kit/keys";
  import PageFrame from "../kit/PageFrame.svelte";
  import Sheet from "../kit/Sheet.svelte";
  import { t } from "../kit/words";
  import { Loaded } from "../model/loaded.svelte";
  import { ACTIONS } from "./actions";
  import { addCommand } from "./command";
  import { copyDiagnostics, diagnosticsOf } from "./diagnostics";

  const { onclose }: { onclose: () => void } = $props();

  const shortcuts = $derived(
    Object.values(ACTIONS).flatMap(({ label, keys: [keys] = [] }) =>
      keys ? { label: label(), keys } : [],
    ),
  );

  const about = new Loaded(() => call("app.about", {}));
</script>

<PageFrame title={t("help")} {onclose}>
  <Sheet>
    {#if about.value}
      {const { version, releases } = $derived(about.value)}
      <div class="version">
        <img src={mark} alt="" width="36" height="36" />
        <strong class="selectable">{t("help-version", { version })}</strong>
        {#if releases}
          <Button
            icon={ExternalLink}
            title={releases}
            onclick={() => call("link.open_in_browser", { address: releases })}
          >
            {t("help-releases")}
          </Button>
        {/if}
      </div>
      <h3>{t("diagnostics")}</h3>
      <p class="dim">{t("diagnostics-text")}</p>
      <Button icon={ClipboardCopy} onclick={copyDiagnostics}>{t("diagnostics-copy")}</Button>
      <details>
        <summary class="dim">{t("diagnostics-show")}</summary>
        <pre class="verbatim selectable">{diagnosticsOf(about.value)}</pre>
      </details>
    {:else if about.problem}
      <p class="verbatim selectable" role="alert">{about.problem}</p>
    {:else}
      <p class="dim" role="status">{t("loading")}</p>
    {/if}
    <h3>{t("help-command")}</h3>
    <p class="dim">{t("help-command-text")}</p>
    <Button icon={SquareTerminal} onclick={addCommand}>{t("command-add")}</Button>
    <h3>{t("help-shortcuts")}</h3>
    <ul role="list" aria-label={t("help-shortcuts")}>
      {#each shortcuts as { label, keys } (keys)}
        <li><span>{label}</span><kbd>{written(keys)}</kbd></li>
      {/each}
    </ul>
  </Sheet>
</PageFrame>

<style>
  .version,
  li {
    display: flex;
    align-items: center;
    gap: 10px;
  }
  .version {
    flex-wrap: wrap;
  }
  strong {
    font-size: calc(var(--size) + 2px);
    font-weight: 600;
  }
  summary {
    padding-block: calc((var(--row) - 1lh) / 2);
  }
  li {
    justify-content: space-between;
    padding: 5px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
</style>
