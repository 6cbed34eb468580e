// Routes each event from the host to the part of the UI that handles it.

import type { Event, EventOf } from "../ipc";
import { displayName } from "../kit/control-characters";
import { drag } from "../kit/drag.svelte";
import { t } from "../kit/i18n";
import { baseName } from "../kit/paths";
import { announce, notify } from "../kit/toasts.svelte";
import { agents } from "../model/agents.svelte";
import { approvals } from "../model/approvals.svelte";
import { cardDrafts } from "../model/card-drafts.svelte";
import { gitJob } from "../model/git-job.svelte";
import { pages } from "../model/pages.svelte";
import { preferences } from "../model/preferences.svelte";
import { processes, statusOf } from "../model/processes/processes.svelte";
import { review } from "../model/review.svelte";
import { serverSignIns } from "../model/server-sign-ins.svelte";
import { windows } from "../model/windows.svelte";
import { workspace } from "../model/workspace.svelte";
import { describeStatus, nameOf } from "../widgets/processes/process-text";
import { runAction } from "./actions";
import { showHostError } from "./host-errors";
import { quit } from "./quit";

/** A handler for each kind of event. A kind that has none fails the type check. */
type EventHandlers = { [Type in Event["type"]]: (event: EventOf<Type>) => unknown };

/** Returns the listener for the host's events. An error is shown only after `languageSettled`. */
export function createEventRouter(languageSettled: Promise<unknown>): (event: Event) => void {
  const handlers: EventHandlers = {
    workspace: () => workspace.refresh(),
    thread: applyThreadChange,
    terminal: (output) => workspace.findChat(output.thread)?.onTerminalOutput?.(output),
    deleted: forgetDeletedThreads,
    processes: applyProcesses,
    "process-output": ({ process, output }) => processes.onOutput?.(process, output),
    approvals: () => approvals.refresh(),
    changes: refreshChanges,
    output: ({ job, text }) => gitJob.handleOutput(job, text),
    agents: ({ standings }) => agents.handleStates(standings),
    "sign-ins": () => serverSignIns.refresh(),
    preferences: (event) => preferences.handleChanged(event.preferences),
    "window-request": ({ id, message }) => windows.handleRequest(id, message),
    added: notifyPathAdded,
    files: (event) => workspace.watchedFiles?.handleFilesChanged(event),
    matches: (event) => workspace.watchedFiles?.search.handleMatches(event),
    searched: (event) => workspace.watchedFiles?.search.handleFinished(event),
    dragging: ({ at, dropped }) => drag.handleExternal(at, dropped),
    action: ({ id }) => runAction(id),
    closing: () => (windows.isChatWindow ? workspace.moveChats(false) : quit()),
    error: ({ error }) => languageSettled.then(() => showHostError(error)),
  };
  return (event) => dispatch(handlers, event.type, event);
}

/** Calls the event's handler. The type parameter shows TypeScript that the two belong together. */
function dispatch<Type extends Event["type"]>(
  handlers: EventHandlers,
  type: Type,
  event: EventOf<Type>,
): void {
  handlers[type](event);
}

/** A card can be on screen without its chat, in the list of approvals. */
function applyThreadChange({ thread, seq, change }: EventOf<"thread">): void {
  const chat = workspace.findChat(thread);
  if (chat) chat.apply(seq, change);
  else if (change.type === "card-draft") cardDrafts.handleChanged(thread, change);
}

/** Removes what the window may still hold of deleted threads: a page, and the last reply read out. */
function forgetDeletedThreads({ threads }: EventOf<"deleted">): void {
  announce("");
  pages.closeIfAbout(threads);
}

/** Takes the new list, and tells a screen reader what has started or ended. */
function applyProcesses(event: EventOf<"processes">): void {
  const changed = processes.handleChanged(event.processes);
  const news = changed
    .filter((process) => statusOf(process) !== "stopping")
    .map((process) => t("choice", { what: nameOf(process), name: describeStatus(process) }));
  if (news.length > 0 && windows.hasChats) announce(news.join("\n"));
}

async function refreshChanges(): Promise<void> {
  review.version++;
  await workspace.refreshFiles();
}

function notifyPathAdded({ project, path, to_terminal }: EventOf<"added">): void {
  const name = displayName(baseName(path) || project.name);
  notify(to_terminal ? t("added-to-terminal", { name }) : t("added-to-context", { name }));
}
