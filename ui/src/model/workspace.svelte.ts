// The open projects and tabs, as the core has them.

import {
  call,
  type Event,
  type ProjectId,
  type ThreadId,
  type ThreadSummary,
  type Workspace,
} from "../ipc";
import { ask } from "../kit/question.svelte";
import { lastName, readable } from "../kit/readable";
import { notify } from "../kit/toasts.svelte";
import { t } from "../kit/words";
import { Chat, isBusy } from "./chat.svelte";
import { ProjectFiles } from "./files/project";
import { Latest } from "./latest";
import { picking } from "./picking.svelte";
import { preferences } from "./preferences.svelte";

export function titleOf(thread: ThreadSummary): string {
  return thread.title ?? t("chat-untitled");
}

class OpenWorkspace {
  current: Workspace = $state.raw({
    tabs: [],
    selected: null,
    selection: 0,
    project: null,
    recent: [],
  });
  /** Changes when the user brings a tab to the front, and not when a chip makes one. */
  readonly selection: number = $derived(this.current.selection);
  /** The chat in front. */
  chat: Chat | null = $state.raw(null);
  /** The files of the project in front. */
  files: ProjectFiles | null = $state.raw(null);
  readonly #projects: Record<ProjectId, ProjectFiles> = {};
  /** A tab's transcript is loaded when it is first in front. */
  #chats: Record<ThreadId, Chat> = {};
  readonly #latest = new Latest();

  apply(event: Event): void {
    if (event.type === "workspace") void this.refresh();
    else if (event.type === "closing") void this.quit();
    else if (event.type === "thread") this.#chats[event.thread]?.apply(event.seq, event.change);
    else if (event.type === "added")
      notify(t("added-to-context", { name: readable(lastName(event.path) || event.project.name) }));
    else this.files?.apply(event);
  }

  refresh(): Promise<void> {
    return this.#latest.take(call("workspace", {}), (workspace) => {
      const { tabs, selected, project } = (this.current = workspace);
      const before = this.files;
      this.files = project && (this.#projects[project.id] ??= new ProjectFiles(project));
      if (this.files !== before) void this.files?.refresh();
      const open = Object.entries(this.#chats).filter(([id]) => tabs.some((tab) => tab.id === id));
      this.#chats = Object.fromEntries(open);
      this.chat = selected ? (this.#chats[selected] ??= new Chat(selected)) : null;
    });
  }

  openFolder(): void {
    picking.current = {
      title: t("open-folder"),
      action: t("open"),
      recent: this.current.recent,
      onchoose: (path) => call("open_project", { path }),
    };
  }

  async newChat(agent: string | null = null): Promise<void> {
    if (this.current.project) await call("new_chat", { project: this.current.project.id, agent });
  }

  async select(thread: ThreadId): Promise<void> {
    await call("select_thread", { thread });
  }

  /** Moves this many tabs to the right, round the ends. */
  async step(by: number): Promise<void> {
    const { tabs, selected } = this.current;
    const next = tabs.at((tabs.findIndex((tab) => tab.id === selected) + by) % tabs.length);
    if (next) await this.select(next.id);
  }

  async quit(): Promise<void> {
    await Promise.all(
      [
        preferences,
        ...Object.values(this.#chats),
        ...Object.values(this.#projects).map((it) => it.viewer),
      ].map((it) => it.written()),
    );
    await call("quit", {});
  }

  async close(thread: ThreadId | null): Promise<void> {
    const tab = this.current.tabs.find((it) => it.id === thread);
    if (!tab) return;
    const question = {
      title: t("close-busy-title"),
      text: t("close-busy-text"),
      yes: t("close-busy-yes"),
      danger: true,
    };
    if (isBusy(tab.activity) && !(await ask(question))) return;
    await this.#chats[tab.id]?.written();
    await call("close_tab", { thread: tab.id });
  }
}

export const workspace = new OpenWorkspace();
