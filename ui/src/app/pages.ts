// How each page describes itself to the eye. The words are for a model, and English in every locale.

import type { Pair } from "../ipc";
import { readable } from "../kit/readable";
import { agents } from "../model/agents.svelte";
import { approvals } from "../model/approvals.svelte";
import type { ProjectFiles } from "../model/files/project";
import { pages } from "../model/page.svelte";
import { review, scopeInWords } from "../model/review.svelte";
import { threadList } from "../model/threads.svelte";
import { workspace } from "../model/workspace.svelte";
import { layout, type Page, type SidePane } from "./layout.svelte";

const SIDE_NAMES: Record<SidePane, string> = {
  files: "Files",
  threads: "Threads",
  changes: "Changes",
  approvals: "Approvals",
};

/** A page that is missing here fails the type check. */
const PAGES: Record<Page, (files: ProjectFiles) => Pair[]> = {
  chat: ({ name }) => [
    { label: "Project", value: readable(name) },
    { label: "Page", value: `chat, with the ${SIDE_NAMES[layout.side]} tab open` },
  ],

  files({ search, folders }) {
    if (search.active) return [{ label: `Search in file ${search.mode}`, value: search.query }];
    const label = folders.selected.length > 1 ? "Selected folders" : "Selected folder";
    const value = folders.selected.map(readable).join("\n");
    return value ? [{ label, value }] : [];
  },

  threads: () =>
    threadList.query.trim() ? [{ label: "Search in messages", value: threadList.query }] : [],

  changes: () => [{ label: "Listed", value: scopeInWords({ type: review.breadth }) }],

  diff() {
    const page = pages.current;
    if (page?.type !== "diff") return [];
    return [{ label: "Open diff", value: `${readable(page.path)} (${scopeInWords(page.scope)})` }];
  },

  approvals: () => [
    { label: "Cards waiting in all chats", value: String(approvals.waiting.length) },
  ],

  agents() {
    const lines = agents.survey?.agents.map(
      (it) => `${it.name}: ${it.program ? "found" : "missing"}`,
    );
    return [{ label: "Open page", value: ["Agents", ...(lines ?? [])].join("\n") }];
  },

  models: () => [{ label: "Open page", value: "the built-in agent's models, and the MCP servers" }],

  // Its values can hold keys, so none is told.
  settings: () => [{ label: "Open page", value: "Sightline's settings" }],

  help: () => [{ label: "Open page", value: "Sightline's help: its version and its shortcuts" }],

  tools: () => [{ label: "Open page", value: "the tools of a chat" }],

  log: () => [{ label: "Open page", value: "the log of a chat's agent" }],

  viewer({ viewer: { document } }) {
    if (!document) return [];
    const { path, mode, edited, passage } = document;
    const state = `${mode ?? "not shown"}${edited ? ", with unsaved edits" : ""}`;
    const file = { label: "Open file", value: `${readable(path)} (${state})` };
    if (!passage) return [file];
    const [first, last] = passage.lines ?? [];
    const lines = first === last ? ` (line ${first})` : ` (lines ${first}-${last})`;
    const label = `Highlighted passage${first ? lines : ""}`;
    return [file, { label, value: passage.text(), source: path }];
  },
};

/** The narrow layout shows one page at a time, but the others are a tap away and count as well. */
export function describePages(): Pair[] {
  const { files } = workspace;
  const shown: Page[] = ["chat", layout.side, pages.current?.type ?? "viewer"];
  return files ? shown.flatMap((page) => PAGES[page](files)) : [];
}
