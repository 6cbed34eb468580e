<!-- Starts a process: one of the project's scripts, or a command that the user types. -->
<script lang="ts">
  import { Activity, Play, SquareTerminal } from "@lucide/svelte";
  import { tick } from "svelte";
  import { call, type ProcessInfo, type Project, type Script } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { singleClick } from "../../kit/clicks";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import Dialog from "../../kit/Dialog.svelte";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import { cursorKeys, handleKey } from "../../kit/keys";
  import { scrollIntoView } from "../../kit/scroll";
  import { pages } from "../../model/pages.svelte";
  import { isAlive, processes } from "../../model/processes/processes.svelte";
  import { scriptChoices } from "../../model/processes/script-choices";
  import { Query } from "../../model/query.svelte";

  const { project }: { project: Project } = $props();

  const FILES: Record<Script["source"], string> = {
    package: "package.json",
    make: "Makefile",
    just: "justfile",
    cargo: "Cargo.toml",
  };
  /** More scripts than this are found by typing. */
  const MAX_SHOWN = 300;
  const id = $props.id();
  const projectId = $derived(project.id);
  let attempts = $state(0);
  const found = new Query(() => {
    dependOn(attempts);
    return call("process.scripts", { project: projectId });
  });
  let text = $state("");
  /** The option that the user has moved to. */
  let cursor: number | null = $state(null);
  let starting = $state(false);
  let errorText = $state("");

  const { typed, scripts, preferred } = $derived(scriptChoices(found.value?.scripts ?? [], text));
  const firstScript = $derived(typed ? 1 : 0);
  const commands = $derived([
    ...(typed ? [typed] : []),
    ...scripts.map((script) => script.command),
  ]);
  const activeIndex = $derived(Math.min(cursor ?? preferred, commands.length - 1));
  const groups = $derived.by(() => {
    const options = scripts
      .map((script, index) => ({ script, index: firstScript + index }))
      .filter(({ index }) => index < MAX_SHOWN || index === activeIndex);
    return Object.entries(FILES)
      .map(([source, file]) => ({
        file,
        options: options.filter(({ script }) => script.source === source),
      }))
      .filter((group) => group.options.length > 0);
  });
  const errors = $derived(
    [errorText, found.errorText, ...(found.value?.errors ?? []).map(errorMessage)].filter(Boolean),
  );

  function close(): void {
    processes.choosingCommand = false;
  }

  function type(newText: string): void {
    text = newText;
    cursor = null;
    errorText = "";
  }

  function findRunning(command: string): ProcessInfo | undefined {
    return processes.all.find(
      (process) => process.project === projectId && process.command === command && isAlive(process),
    );
  }

  /** Starts an option and opens its log. A script that is running already isn't started twice. */
  async function run(index: number): Promise<void> {
    const command = commands[index];
    if (command === undefined || starting) return;
    const running = index >= firstScript ? findRunning(command) : undefined;
    starting = true;
    try {
      const process = running?.id ?? (await call("process.start", { project: projectId, command }));
      close();
      // The page takes the focus after the dialog has given it back.
      await tick();
      await pages.show({ type: "process", process });
    } catch (error) {
      errorText = errorMessage(error);
    } finally {
      starting = false;
    }
  }

  /** Waits for the scripts, so that a name means the same however fast it was typed. */
  let runsOnceLoaded = $state(false);
  $effect(() => {
    if (!runsOnceLoaded || !(found.value || found.errorText)) return;
    runsOnceLoaded = false;
    void tick().then(() => run(activeIndex));
  });
</script>

{#snippet option(index: number, command: string, script?: Script)}
  <button
    id="{id}-{index}"
    class="row"
    role="option"
    tabindex="-1"
    aria-selected={index === activeIndex}
    onclick={singleClick(() => run(index))}
    {@attach index === activeIndex && scrollIntoView}
  >
    {#if !script}<SquareTerminal color="var(--dim)" />
    {:else if findRunning(command)}<Activity color="var(--accent)" />
    {:else}<Play color="var(--dim)" />{/if}
    <code class="command verbatim">{displayName(command)}</code>
    {#if !script}
      <span class="dim">{t("run-typed")}</span>
    {:else if findRunning(command)}
      <span class="dim">{t("run-already")}</span>
    {:else if script.detail}
      <code class="detail dim one-line">{displayName(script.detail)}</code>
    {/if}
  </button>
{/snippet}

<Dialog title={t("run-title", { project: displayName(project.name) })} broad onclose={close}>
  <input
    class="field"
    role="combobox"
    aria-label={t("run-field")}
    aria-expanded={commands.length > 0}
    aria-controls={id}
    aria-activedescendant={activeIndex >= 0 ? `${id}-${activeIndex}` : undefined}
    placeholder={t("run-field")}
    spellcheck="false"
    autocapitalize="off"
    autocomplete="off"
    {...{ autocorrect: "off" }}
    bind:value={() => text, type}
    onkeydown={(event) =>
      handleKey(event, {
        ...cursorKeys(activeIndex, (to) => (cursor = Math.max(0, to))),
        Enter: () => (runsOnceLoaded = true),
      })}
  />
  {#each errors as error, index (index)}
    <p class="error verbatim selectable" role="alert">{error}</p>
  {/each}
  <!-- The focus stays in the field, whose keys drive the list. -->
  <div class="choices">
    <div
      {id}
      role="listbox"
      tabindex="-1"
      aria-label={t("run-choices")}
      hidden={commands.length === 0}
      onmousedown={(event) => event.preventDefault()}
    >
      {#if typed}{@render option(0, typed)}{/if}
      {#each groups as { file, options } (file)}
        <div role="group" aria-label={file}>
          <p class="file dim" aria-hidden="true">{file}</p>
          {#each options as { script, index } (index)}{@render option(
              index,
              script.command,
              script,
            )}{/each}
        </div>
      {/each}
    </div>
    {#if commands.length > MAX_SHOWN}
      <p class="file dim">{t("run-more", { count: commands.length - MAX_SHOWN })}</p>
    {:else if found.errorText}
      <span class="middle"><Button onclick={() => attempts++}>{t("retry")}</Button></span>
    {:else if !found.value}
      <p class="middle dim" role="status">{t("loading")}</p>
    {:else if commands.length === 0}
      <EmptyState icon={SquareTerminal} title={t("run-empty-title")} text={t("run-empty-text")} />
    {/if}
  </div>
  {#snippet actions()}
    <Button onclick={close}>{t("cancel")}</Button>
    <Button look="primary" disabled={activeIndex < 0} onclick={() => (runsOnceLoaded = true)}>
      {t("run")}
    </Button>
  {/snippet}
</Dialog>

<style>
  input {
    flex: none;
  }
  /* The height is fixed, so that the field stays where it is while the list is filtered. */
  .choices {
    display: flex;
    flex-direction: column;
    height: 320px;
    min-height: var(--row);
    margin-block: -4px;
    overflow-y: auto;
  }
  [role="listbox"] {
    overflow-y: auto;
  }
  .file {
    padding: 8px 8px 2px;
    font-size: calc(var(--size) - 1px);
    font-weight: 550;
  }
  .row {
    height: auto;
    min-height: var(--row);
    padding-block: 3px;
  }
  .command {
    flex: 0 1 auto;
  }
  .row > .dim {
    flex: 1 1 0;
    text-align: end;
  }
  .detail {
    padding-inline-start: 16px;
  }
  .row > span {
    min-width: min-content;
  }
  .middle {
    margin: auto;
  }
</style>
