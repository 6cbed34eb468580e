<!-- One process: its state, command, age, starter and ports, with Restart, and Stop or Dismiss. -->
<script lang="ts">
  import { CircleStop, RotateCw, X } from "@lucide/svelte";
  import { call, type ProcessInfo } from "../../ipc";
  import { singleClick } from "../../kit/clicks";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import { locale, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { pages } from "../../model/pages.svelte";
  import { isAlive, statusOf } from "../../model/processes/processes.svelte";
  import { workspace } from "../../model/workspace.svelte";
  import PortLinks from "../../widgets/processes/PortLinks.svelte";
  import { describeStatus, nameOf } from "../../widgets/processes/process-text";
  import { STATUS_SIGNS } from "../../widgets/processes/status-signs";
  import { ageOf } from "./age";
  import { restart } from "./restart";

  interface Props {
    process: ProcessInfo;
    /** Whether the row heads the process's log, whose title has the command. */
    inLog?: boolean;
  }
  const { process, inLog = false }: Props = $props();

  const { id, starter, ports } = $derived(process);
  const status = $derived(statusOf(process));
  const alive = $derived(isAlive(process));
  const sign = $derived(STATUS_SIGNS[status]);
  const command = $derived(nameOf(process));
  const labels = $derived(
    inLog
      ? {
          restart: t("process-restart-this"),
          stop: t("process-stop-this"),
          dismiss: t("process-dismiss-this"),
        }
      : {
          restart: t("process-restart", { command }),
          stop: t("process-stop", { command }),
          dismiss: t("process-dismiss", { command }),
        },
  );
  const otherProject = $derived(
    process.project === workspace.current.project?.id
      ? ""
      : (workspace.current.recent.find((project) => project.id === process.project)?.name ??
          process.folder),
  );
  const startTime = $derived(
    new Date(process.started_at).toLocaleString(locale(), {
      dateStyle: "medium",
      timeStyle: "medium",
    }),
  );

  let ticks = $state(0);
  const age = $derived.by(() => {
    dependOn(ticks);
    return ageOf(process, Date.now());
  });
  $effect(() => {
    const timer = setTimeout(() => ticks++, age.validFor);
    return () => clearTimeout(timer);
  });

  function stopOrDismiss(): void {
    if (status === "running") void call("process.stop", { process: id });
    else if (!alive) void call("process.dismiss", { process: id });
  }

  function restartUnlessStopping(): void {
    if (status !== "stopping") void restart(process);
  }
</script>

<div class="frame">
  <div class={["process", { failed: status === "failed" }]}>
    <div class="main">
      <sign.icon color={sign.color} />
      <div class="words">
        {#if !inLog}
          <button
            title={t("process-log-of", { command })}
            onclick={singleClick(() => pages.show({ type: "process", process: id }))}
          >
            <code class="one-line">{command}</code>
          </button>
        {/if}
        <p class="dim">
          <span class="status">{describeStatus(process)}</span>
          · <span title={t("process-started", { time: startTime })}>{age.text}</span>
          · {starter ? t("process-by-agent", { agent: starter.agent }) : t("process-by-user")}
          {#if process.sandboxed}· {t("process-sandboxed")}{/if}
          {#if otherProject}· {t("process-in-project", { name: displayName(otherProject) })}{/if}
        </p>
      </div>
    </div>
    {#if ports.length > 0}
      <div class={["ports", { many: ports.length > 1 }]}><PortLinks {ports} /></div>
    {/if}
    <div class="buttons">
      <IconButton
        icon={RotateCw}
        label={labels.restart}
        aria-disabled={status === "stopping"}
        onclick={singleClick(restartUnlessStopping)}
      />
      <!-- One button for both, so that the focus stays on it when the process ends. -->
      <IconButton
        icon={alive ? CircleStop : X}
        label={alive ? labels.stop : labels.dismiss}
        aria-disabled={status === "stopping"}
        onclick={singleClick(stopOrDismiss)}
      />
    </div>
  </div>
</div>

<style>
  .frame {
    container-type: inline-size;
  }
  .process {
    --control: var(--row);
    display: grid;
    grid-template-columns: 1fr auto auto;
    align-items: center;
    padding: 1px calc(var(--inset, 0px) + 6px) 1px calc(var(--inset, 0px) + 14px);
  }
  .failed {
    background: color-mix(in srgb, var(--danger) 8%, transparent);
  }
  .failed .status {
    color: var(--danger);
    font-weight: 600;
  }
  .main {
    position: relative;
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: var(--row);
    padding: 3px 6px 3px 0;
  }
  .words {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: 10px;
  }
  button {
    display: flex;
    outline: none;
  }
  /* The whole of the row's text opens the log. */
  button::after {
    content: "";
    position: absolute;
    inset: 0 0 0 -6px;
    border-radius: var(--radius);
  }
  button:focus-visible::after {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  @media (hover: hover) {
    button:hover code {
      text-decoration: underline;
    }
  }
  p {
    font-size: calc(var(--size) - 1px);
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
  .ports {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    max-width: 45cqw;
    margin-right: 4px;
  }
  .buttons {
    display: flex;
    grid-area: 1 / 3;
  }
  .buttons > :global([aria-disabled="true"]) {
    opacity: 0.4;
  }
  @container (max-width: 480px) {
    button {
      width: 100%;
    }
    p {
      font-size: 12px;
    }
    .many {
      grid-area: 2 / 1 / auto / -1;
      justify-content: start;
      max-width: none;
      padding-left: calc(var(--icon) + 6px);
    }
  }
</style>
