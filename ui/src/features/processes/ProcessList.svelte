<!-- The strip that lists a project's processes. It is only there while it has something to show. -->
<script lang="ts">
  import { ChevronDown, ChevronRight, CircleStop, RotateCw, ScrollText } from "@lucide/svelte";
  import { call, type ProcessInfo, type ProjectId } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { singleClick } from "../../kit/clicks";
  import { t } from "../../kit/i18n";
  import type { MenuItem } from "../../kit/menu.svelte";
  import { pages } from "../../model/pages.svelte";
  import { foldProcesses } from "../../model/processes/folding";
  import { isAlive, processes, statusOf } from "../../model/processes/processes.svelte";
  import { palette } from "../../widgets/palette.svelte";
  import { nameOf } from "../../widgets/processes/process-text";
  import ProcessRow from "./ProcessRow.svelte";
  import { restart } from "./restart";

  /** `below` is for a strip that stands under a pane, and not above it. */
  const { project, below = false }: { project: ProjectId; below?: boolean } = $props();

  const { shown, earlier, elsewhere } = $derived(foldProcesses(processes.all, project));
  const hasFolded = $derived(earlier.length + elsewhere.length > 0);
  /** Whether the folded processes show. It is reset when there are none. */
  let open: boolean = $derived(hasFolded && false);
  const rows = $derived(open ? [...shown, ...earlier, ...elsewhere] : shown);
  const summary = $derived.by(() => {
    const running = elsewhere.filter(isAlive).length;
    const failed = elsewhere.length - running;
    const parts = [
      earlier.length > 0 && t("processes-earlier", { count: earlier.length }),
      running > 0 && t("processes-running-elsewhere", { count: running }),
      failed > 0 && t("processes-failed-elsewhere", { count: failed }),
    ];
    return parts.filter(Boolean).join(" · ");
  });
  const openLog = $derived(pages.current?.type === "process" ? pages.current.process : null);

  async function dismissEnded(): Promise<void> {
    const ended = [...shown, ...earlier].filter((process) => !isAlive(process));
    await Promise.all(ended.map(({ id }) => call("process.dismiss", { process: id })));
  }

  function paletteItemsOf(process: ProcessInfo): MenuItem[] {
    const command = nameOf(process);
    const args = { process: process.id };
    const status = statusOf(process);
    return [
      {
        label: t("process-log-of", { command }),
        icon: ScrollText,
        run: () => pages.show({ type: "process", ...args }),
      },
      {
        label: t("process-stop", { command }),
        icon: CircleStop,
        disabled: status !== "running",
        run: () => call("process.stop", args),
      },
      {
        label: t("process-restart", { command }),
        icon: RotateCw,
        disabled: status === "stopping",
        run: () => restart(process),
      },
    ];
  }

  palette.register(() => shown.flatMap(paletteItemsOf));

  /** Scrolls the list, and nothing around it, so that the row is in view. */
  function reveal(row: HTMLElement): void {
    const list = row.parentElement as HTMLElement;
    const hiddenBelow = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, hiddenBelow));
  }
</script>

{#if rows.length > 0 || hasFolded}
  <div class={["strip", { below }]}>
    {#if rows.length > 0}
      <ul role="list" aria-label={t("processes")}>
        {#each rows as process (process.id)}
          {const status = $derived(statusOf(process))}
          {const isNews = $derived(
            shown.includes(process) && (status === "failed" || process === shown[0]),
          )}
          <li aria-current={process.id === openLog || undefined} {@attach isNews && reveal}>
            <ProcessRow {process} />
          </li>
        {/each}
      </ul>
    {/if}
    {#if hasFolded}
      <div class="more">
        <button class="dim" aria-expanded={open} onclick={() => (open = !open)}>
          {#if open}<ChevronDown />{:else}<ChevronRight />{/if}{summary}
        </button>
        {#if earlier.length > 0}
          <Button look="quiet" onclick={singleClick(dismissEnded)}>
            {t("processes-dismiss-ended")}
          </Button>
        {/if}
      </div>
    {/if}
  </div>
{/if}

<style>
  .strip {
    /* In a wide pane, the rows line up with the conversation. */
    --inset: max(0px, (100% - var(--measure)) / 2 + 14px);
    flex: none;
    border-bottom: 1px solid var(--line);
    background: var(--background);
  }
  .below {
    border-top: 1px solid var(--line);
    border-bottom: 0;
  }
  ul {
    position: relative;
    max-height: max(var(--row), min(6.5 * var(--row), 0.24 * (100vh - var(--covered))));
    padding: 0;
    overflow: hidden auto;
  }
  li {
    display: block;
  }
  [aria-current] {
    box-shadow: inset 2px 0 var(--accent);
  }
  .more {
    --control: var(--row);
    display: flex;
    align-items: center;
    padding: 0 calc(var(--inset) + 6px) 0 var(--inset);
    font-size: calc(var(--size) - 1px);
  }
  .more > :global(.quiet) {
    flex: none;
  }
  button {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 8px;
    min-height: var(--row);
    padding-left: 14px;
  }
</style>
