// The open projects and tabs, mirrored from the host, with the chats and files loaded for them.

import { call, type Project, type ThreadId, type ThreadSummary, type Workspace } from "../ipc";
import { toasts } from "../kit/toasts.svelte";
import { cardDrafts } from "./card-drafts.svelte";
import { Chat } from "./chat.svelte";
import { flushComments } from "./diff-comments";
import { ProjectFiles } from "./files/project-files";
import { LatestRequest } from "./latest-request";
import { preferences } from "./preferences.svelte";
import { windows } from "./windows.svelte";

/** How long a tab must stay active before its process starts, so that stepping past starts none. */
const ENGAGE_DELAY_MS = 400;

/** Reuses the old object for each tab that hasn't changed, so that it isn't rendered again. */
function reuseUnchanged(before: ThreadSummary[], after: ThreadSummary[]): ThreadSummary[] {
  const known = Object.fromEntries(before.map((tab) => [JSON.stringify(tab), tab]));
  return after.map((tab) => known[JSON.stringify(tab)] ?? tab);
}

class WorkspaceState {
  current: Workspace = $state.raw({
    tabs: [],
    selected: null,
    selection: 0,
    project: null,
    recent: [],
    warnings: [],
    can_reopen: false,
    by_link: false,
    linked_folder: null,
  });
  /** A number that changes when the user activates a tab, but not when adding a chip opens one. */
  readonly selection: number = $derived(this.current.selection);
  readonly activeTab: ThreadSummary | undefined = $derived(
    this.current.tabs.find((tab) => tab.id === this.current.selected),
  );
  /** The chats of the tabs that have been active in this window. Other tabs have loaded nothing. */
  chats: Chat[] = $state.raw([]);
  /** The active tab's chat. */
  readonly activeChat: Chat | undefined = $derived(
    this.chats.find((chat) => chat.id === this.current.selected),
  );
  /** The tab that the user, and not the app, has turned to. Only that tab's process may start. */
  engagedTab: ThreadId | null = $state(null);
  /** The tab whose composer or terminal is to get the focus. */
  composerToFocus: ThreadId | null = $state(null);
  /** The active project's files. */
  files: ProjectFiles | null = $state.raw(null);
  /** The files of each project that has been active, by its id and folder. */
  readonly #filesByProject: Record<string, ProjectFiles> = {};
  readonly #latest = new LatestRequest();
  #loaded = false;
  #engageTimer: ReturnType<typeof setTimeout> | undefined;

  /** The files that this window reads and watches. The chat window has none. */
  get watchedFiles(): ProjectFiles | null {
    return windows.isChatWindow ? null : this.files;
  }

  /** Finds a thread's chat, if this window has loaded it. */
  findChat(thread: ThreadId | null): Chat | undefined {
    return this.chats.find((chat) => chat.id === thread);
  }

  refresh(): Promise<void> {
    return this.#latest.track(call("workspace.get", {}), (workspace) => {
      const before = this.current;
      this.current = { ...workspace, tabs: reuseUnchanged(before.tabs, workspace.tabs) };
      this.#updateFiles();
      this.#updateChats();
      this.#updateEngagement(before);
    });
  }

  #updateFiles(): void {
    const { project } = this.current;
    const previous = this.files;
    this.files = project && this.#filesOf(project);
    if (this.files !== previous) void this.refreshFiles();
  }

  #filesOf(project: Project): ProjectFiles {
    const key = project.id + project.path;
    this.#filesByProject[key] ??= new ProjectFiles(project);
    return this.#filesByProject[key];
  }

  /** Drops the chats of closed tabs, and loads the active tab's chat. */
  #updateChats(): void {
    const { tabs, selected } = this.current;
    const open = this.chats.filter((chat) => tabs.some((tab) => tab.id === chat.id));
    for (const chat of this.chats) if (!open.includes(chat)) toasts.dismissInChat(chat.id);
    if (selected && !open.some((chat) => chat.id === selected) && windows.hasChats)
      open.push(new Chat(selected));
    this.chats = windows.hasChats ? open : [];
    for (const chat of open) chat.isActive = chat.id === selected;
  }

  /** Engages the active tab if the user chose it, and not if a restart or a link activated it. */
  #updateEngagement(before: Workspace): void {
    const { selected, selection, by_link } = this.current;
    const chosenByUser = this.#loaded && selection > before.selection;
    const switched = selected !== before.selected;
    this.#loaded = true;
    if (!chosenByUser && !switched) return;
    clearTimeout(this.#engageTimer);
    if (switched) this.engagedTab = null;
    if (!chosenByUser || by_link) return;
    const mayBeSteppingPast = switched && before.tabs.some((tab) => tab.id === selected);
    this.#engageTimer = setTimeout(() => this.engage(), mayBeSteppingPast ? ENGAGE_DELAY_MS : 0);
  }

  /** Returns an open tab's chat, loading it first if the tab has never been active. */
  async loadChat(thread: ThreadId): Promise<Chat> {
    const chat = this.findChat(thread) ?? new Chat(thread);
    if (!this.chats.includes(chat)) this.chats = [...this.chats, chat];
    await chat.loaded;
    return chat;
  }

  /** Records that the user has turned to the active tab, and starts its agent if it is a chat. */
  engage(): void {
    this.engagedTab = this.current.selected;
    if (this.activeTab?.place === "chat" && !this.activeTab.parent)
      void this.activeChat?.startAgent();
  }

  async refreshFiles(): Promise<void> {
    await this.watchedFiles?.refresh();
  }

  /** Resolves once the host has everything that was typed in this window. */
  async flush(): Promise<void> {
    const viewers = Object.values(this.#filesByProject).map((files) => files.viewer);
    const writers = [preferences, cardDrafts, ...this.chats, ...viewers];
    await Promise.all([flushComments(), ...writers.map((writer) => writer.flush())]);
  }

  /** Moves the chats into a window of their own, or back into the main window. */
  async moveChats(toOwnWindow: boolean): Promise<void> {
    await windows.request("chats", "flush");
    await preferences.save({ chat_window: toOwnWindow });
  }
}

export const workspace = new WorkspaceState();
