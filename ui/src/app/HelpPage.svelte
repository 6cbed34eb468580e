<!-- The Help page: the version, diagnostics, the command-line tool and the shortcuts. -->
<script lang="ts">
  import { ClipboardCopy, ExternalLink, SquareTerminal } from "@lucide/svelte";
  import logo from "../../../icons/icon.svg";
  import { call } from "../ipc";
  import Button from "../kit/Button.svelte";
  import { t } from "../kit/i18n";
  import { formatChord } from "../kit/keys";
  import PageBody from "../kit/PageBody.svelte";
  import PageFrame from "../kit/PageFrame.svelte";
  import { Query } from "../model/query.svelte";
  import { ACTIONS } from "./actions";
  import { copyDiagnostics, diagnosticsOf } from "./diagnostics";
  import { installCommand } from "./install-command";

  const { onclose }: { onclose: () => void } = $props();

  const shortcuts = $derived(
    Object.values(ACTIONS).flatMap(({ label, keys: [keys] = [] }) =>
      keys ? { label: label(), keys } : [],
    ),
  );

  const about = new Query(() => call("app.about", {}));
</script>

<PageFrame title={t("help")} {onclose}>
  <PageBody>
    {#if about.value}
      {const { version, releases } = $derived(about.value)}
      <div class="version">
        <img src={logo} alt="" width="36" height="36" />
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
    {:else if about.errorText}
      <p class="verbatim selectable" role="alert">{about.errorText}</p>
    {:else}
      <p class="dim" role="status">{t("loading")}</p>
    {/if}
    <h3>{t("help-command")}</h3>
    <p class="dim">{t("help-command-text")}</p>
    <Button icon={SquareTerminal} onclick={installCommand}>{t("command-add")}</Button>
    <h3>{t("help-shortcuts")}</h3>
    <ul role="list" aria-label={t("help-shortcuts")}>
      {#each shortcuts as { label, keys } (keys)}
        <li><span>{label}</span><kbd>{formatChord(keys)}</kbd></li>
      {/each}
    </ul>
  </PageBody>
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
