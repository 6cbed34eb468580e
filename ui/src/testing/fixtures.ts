// Builds the host's data for unit tests.

import type {
  Entry,
  ProcessInfo,
  Project,
  ThreadState,
  ThreadSummary,
  ThreadView,
  Workspace,
} from "../ipc";
import type { FakeHost } from "./fake-host";

export const PROJECT: Project = { id: 1, name: "shop", path: "/shop" };

export function reply(text: string): Entry {
  return { type: "reply", text };
}

export function userMessage(text: string): Entry {
  const context = { context_files: [], attachments: [], view: null, hidden: null, unchanged: null };
  return { type: "user", text, ...context };
}

/** Returns the state of an idle chat whose agent has stopped. It has only the fields that the model reads. */
export function threadState(overrides: Partial<ThreadState> = {}): ThreadState {
  const state: Partial<ThreadState> = {
    activity: "idle",
    place: "chat",
    between_turns: false,
    awake: false,
    connection: { type: "asleep" },
    untrusted: [],
    begun: true,
    agent: null,
  };
  return { ...state, ...overrides } as ThreadState;
}

export function snapshot(overrides: Partial<ThreadView> = {}): ThreadView {
  const page = { start: 0, entries: [] };
  return { seq: 0, state: threadState(), draft: "", commands: [], page, ...overrides };
}

/** Returns a running process of the user's, whose command is its id. */
export function processInfo(id: string, overrides: Partial<ProcessInfo> = {}): ProcessInfo {
  return {
    id,
    project: PROJECT.id,
    command: id,
    folder: PROJECT.path,
    starter: null,
    started_at: 0,
    ended_at: null,
    ports: [],
    state: { type: "running" },
    has_log: true,
    ends_with_chat: false,
    sandboxed: false,
    ...overrides,
  };
}

export function tab(id: string, overrides: Partial<ThreadSummary> = {}): ThreadSummary {
  return {
    id,
    project: PROJECT,
    parent: null,
    place: "chat",
    title: id,
    agent: null,
    activity: "idle",
    unread: false,
    production: false,
    archived: false,
    address: `agent-chat://2/${id}`,
    updated: 0,
    ...overrides,
  };
}

/** Returns a workspace in which the first of `tabs` is active. */
export function workspaceOf(tabs: ThreadSummary[], overrides: Partial<Workspace> = {}): Workspace {
  return {
    tabs,
    selected: tabs[0]?.id ?? null,
    selection: 0,
    project: PROJECT,
    recent: [],
    warnings: [],
    can_reopen: false,
    by_link: false,
    linked_folder: null,
    ...overrides,
  };
}

/** Makes the host answer what a window asks when it loads an empty project and its blank chats. */
export function serveEmptyProject(host: FakeHost): void {
  host.accept("folder.watch", "git.status", "chat.start_agent", "draft.set");
  host.on("folder.list_expanded", () => []);
  host.on("folder.list", () => ({ folders: [], files: [] }));
  host.on("viewer.list_tabs", () => ({ tabs: [], selected: null }));
  host.on("thread.get", () => snapshot());
}
