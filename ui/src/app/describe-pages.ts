// Describes each page for the shared view. The text is for a model, and so is English in every
// locale.

import type { ViewField } from "../ipc";
import { displayName } from "../kit/control-characters";
import { agents } from "../model/agents.svelte";
import { approvals } from "../model/approvals.svelte";
import type { ProjectFiles } from "../model/files/project-files";
import { pages } from "../model/pages.svelte";
import { processes, statusOf } from "../model/processes/processes.svelte";
import { describeScope, review } from "../model/review.svelte";
import { threadList } from "../model/thread-list.svelte";
import { workspace } from "../model/workspace.svelte";
import { nameOf } from "../widgets/processes/process-text";
import { layout, type PageId, type SidePane } from "./layout.svelte";

const SIDE_NAMES: Record<SidePane, string> = {
  files: "Files",
  threads: "Threads",
  changes: "Changes",
  approvals: "Approvals",
};

/** A page that is missing here fails the type check. */
const PAGES: Record<PageId, (files: ProjectFiles) => ViewField[]> = {
  chat: ({ name }) => [
    { label: "Project", value: displayName(name) },
    { label: "Page", value: `chat, with the ${SIDE_NAMES[layout.sidePane]} tab open` },
  ],

  files({ search, folders }) {
    if (search.active) return [{ label: `Search in file ${search.mode}`, value: search.query }];
    const label = folders.selected.length > 1 ? "Selected folders" : "Selected folder";
    const value = folders.selected.map(displayName).join("\n");
    return value ? [{ label, value }] : [];
  },

  threads: () =>
    threadList.query.trim() ? [{ label: "Search in messages", value: threadList.query }] : [],

  changes: () => [{ label: "Listed", value: describeScope({ type: review.scopeType }) }],

  diff() {
    const page = pages.current;
    if (page?.type !== "diff") return [];
    return [
      { label: "Open diff", value: `${displayName(page.path)} (${describeScope(page.scope)})` },
    ];
  },

  approvals: () => [{ label: "Cards waiting in all chats", value: String(approvals.count) }],

  agents() {
    const lines = agents.survey?.agents.map(
      (agent) => `${agent.name}: ${agent.program ? "found" : "missing"}`,
    );
    return [{ label: "Open page", value: ["Agents", ...(lines ?? [])].join("\n") }];
  },

  models: () => [{ label: "Open page", value: "the built-in agent's models, and the MCP servers" }],

  // The settings' values can hold keys, so none is shared.
  settings: () => [{ label: "Open page", value: "Sightline's settings" }],

  help: () => [{ label: "Open page", value: "Sightline's help: its version and its shortcuts" }],

  tools: () => [{ label: "Open page", value: "the tools of a chat" }],

  log: () => [{ label: "Open page", value: "the log of a chat's agent" }],

  process() {
    const process = processes.find(
      pages.current?.type === "process" ? pages.current.process : null,
    );
    if (!process) return [];
    const { id, command, state, ports } = process;
    const facts = [
      `process ${id}`,
      state.type === "exited" && state.status
        ? `failed with exit status ${state.status}`
        : statusOf(process),
      ...ports.map((port) => `port ${port}`),
    ];
    const log = { label: "Open log", value: `${command} (${facts.join(", ")})` };
    if (!processes.passage) return [log];
    const label = `Highlighted in the log of ${nameOf(process)}`.toWellFormed();
    return [log, { label, value: processes.passage, process: id }];
  },

  viewer({ viewer: { activeFile: document } }) {
    if (!document) return [];
    const { path, mode, edited, passage } = document;
    const state = `${mode ?? "not shown"}${edited ? ", with unsaved edits" : ""}`;
    const file = { label: "Open file", value: `${displayName(path)} (${state})` };
    if (!passage) return [file];
    const [first, last] = passage.lines ?? [];
    const lines = first === last ? ` (line ${first})` : ` (lines ${first}-${last})`;
    const label = `Highlighted passage${first ? lines : ""}`;
    return [file, { label, value: passage.text(), source: path }];
  },
};

/** Describes the open pages. In the narrow layout, those that are a tap away count as well. */
export function describePages(): ViewField[] {
  const { files } = workspace;
  const shown: PageId[] = ["chat", layout.sidePane, pages.current?.type ?? "viewer"];
  return files ? shown.flatMap((page) => PAGES[page](files)) : [];
}
