// The open projects and tabs, as the core has them.

import { call, type Event, type ThreadId, type ThreadSummary, type Workspace } from "../ipc";
import { ask } from "../kit/question.svelte";
import { lastName, readable } from "../kit/readable";
import { notify, toasts } from "../kit/toasts.svelte";
import { t } from "../kit/words";
import { cardDrafts } from "./card-drafts.svelte";
import { Chat, isBusy } from "./chat.svelte";
import { commentsWritten } from "./comments";
import { ProjectFiles } from "./files/project";
import { Latest } from "./latest";
import { picking } from "./picking.svelte";
import { preferences } from "./preferences.svelte";
import { windows } from "./windows.svelte";

/** A tab that is only passed on the way to another starts nothing. */
const DWELL_MS = 400;

async function mayQuit(
  concerned: ThreadSummary[],
  question: { title: string; text: string; yes: string },
): Promise<boolean> {
  if (concerned.length === 0) return true;
  await call("window.keep_open", {});
  void call("window.raise", { window: windows.isChatWindow ? "chats" : "main" });
  return Boolean(
    await ask({ ...question, detail: concerned.map(titleOf).join("\n"), danger: true }),
  );
}

export function titleOf(thread: ThreadSummary): string {
  return thread.title ?? t("chat-untitled");
}

/** A tab that hasn't changed stays the same value, so that nothing is drawn again for it. */
function keepingSame(before: ThreadSummary[], now: ThreadSummary[]): ThreadSummary[] {
  const known = Object.fromEntries(before.map((tab) => [JSON.stringify(tab), tab]));
  return now.map((tab) => known[JSON.stringify(tab)] ?? tab);
}

class OpenWorkspace {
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
  /** Changes when the user brings a tab to the front, and not when a chip makes one. */
  readonly selection: number = $derived(this.current.selection);
  readonly front: ThreadSummary | undefined = $derived(
    this.current.tabs.find((tab) => tab.id === this.current.selected),
  );
  /** The tabs that have been in front in this window. The others have loaded nothing. */
  chats: Chat[] = $state.raw([]);
  /** The one in front. */
  readonly chat: Chat | undefined = $derived(
    this.chats.find((it) => it.id === this.current.selected),
  );
  /** The tab that the user, and not the app, has turned to. Only then may its process start. */
  engaged: ThreadId | null = $state(null);
  /** The tab whose message box, or terminal, the user has asked for. */
  wantedMessageBox: ThreadId | null = $state(null);
  /** The files of the project in front. */
  files: ProjectFiles | null = $state.raw(null);
  /** By id and folder. */
  readonly #projects: Record<string, ProjectFiles> = {};
  readonly #latest = new Latest();
  #loaded = false;
  #dwelling: ReturnType<typeof setTimeout> | undefined;

  apply(event: Event): void {
    const chat = "thread" in event ? this.chats.find((it) => it.id === event.thread) : undefined;
    if (event.type === "workspace") void this.refresh();
    else if (event.type === "thread") chat?.apply(event.seq, event.change);
    else if (event.type === "terminal") chat?.onprint?.(event);
    else if (event.type === "added") {
      const name = readable(lastName(event.path) || event.project.name);
      notify(
        event.to_terminal ? t("added-to-terminal", { name }) : t("added-to-context", { name }),
      );
    } else if (!windows.isChatWindow) this.files?.apply(event);
  }

  refresh(): Promise<void> {
    return this.#latest.take(call("workspace.get", {}), (workspace) => {
      const [before, files] = [this.current, this.files];
      const { selected, project } = workspace;
      const tabs = keepingSame(before.tabs, workspace.tabs);
      this.current = { ...workspace, tabs };
      this.files =
        project && (this.#projects[project.id + project.path] ??= new ProjectFiles(project));
      if (this.files !== files) void this.refreshFiles();

      const open = this.chats.filter((chat) => tabs.some((tab) => tab.id === chat.id));
      for (const chat of this.chats) if (!open.includes(chat)) toasts.dismissOfChat(chat.id);
      if (selected && !open.some((it) => it.id === selected) && windows.hasChats)
        open.push(new Chat(selected));
      this.chats = windows.hasChats ? open : [];
      for (const chat of open) chat.inFront = chat.id === selected;
      this.#followSelection(before);
    });
  }

  #followSelection(before: Workspace): void {
    const { selected, selection } = this.current;
    const chosen = this.#loaded && selection > before.selection;
    this.#loaded = true;
    if (!chosen && selected === before.selected) return;
    clearTimeout(this.#dwelling);
    if (selected !== before.selected) this.engaged = null;
    const passing = selected !== before.selected && before.tabs.some((it) => it.id === selected);
    if (chosen && !this.current.by_link)
      this.#dwelling = setTimeout(() => this.engage(), passing ? DWELL_MS : 0);
  }

  /** One of the open tabs, whether or not it has been in front. */
  async load(thread: ThreadId): Promise<Chat> {
    const chat = this.chats.find((it) => it.id === thread) ?? new Chat(thread);
    if (!this.chats.includes(chat)) this.chats = [...this.chats, chat];
    await chat.loaded;
    return chat;
  }

  engage(): void {
    this.engaged = this.current.selected;
    if (this.front?.place === "chat" && !this.front.parent) void this.chat?.wake();
  }

  /** The main window alone reads and watches the files. */
  async refreshFiles(): Promise<void> {
    if (!windows.isChatWindow) await this.files?.refresh();
  }

  openFolder(): void {
    picking.current = {
      title: t("open-folder"),
      action: t("open"),
      recent: this.current.recent,
      onchoose: (path) => call("project.open", { path }),
    };
  }

  /** Resolves once the core has everything that was typed in this window. */
  async written(): Promise<void> {
    const viewers = Object.values(this.#projects).map((it) => it.viewer);
    const writers = [preferences, cardDrafts, ...this.chats, ...viewers];
    await Promise.all([commentsWritten(), ...writers.map((it) => it.written())]);
  }

  /** Asks first if that would cut something short, or lose what a full disk hasn't taken. */
  async quit(): Promise<void> {
    // A tab's activity is the stored one, which a full disk leaves behind.
    const running = await this.#tabsThat(
      ({ id, place, activity }) =>
        (place !== "chat" || isBusy(activity)) && call("thread.is_busy", { thread: id }),
    );
    const busy = {
      title: t("quit-busy-title", { count: running.length }),
      text: t("quit-busy-text"),
      yes: t("quit-busy-yes"),
    };
    if (!(await mayQuit(running, busy))) return;
    await Promise.all([windows.ask("main", "written"), windows.ask("chats", "written")]);
    const unsaved = await this.#tabsThat(
      async ({ id }) => !(await call("thread.is_saved", { thread: id })),
    );
    const lost = {
      title: t("quit-unsaved-title"),
      text: t("quit-unsaved-text"),
      yes: t("quit-unsaved-yes"),
    };
    if (await mayQuit(unsaved, lost)) await call("app.quit", {});
  }

  async #tabsThat(
    test: (tab: ThreadSummary) => boolean | Promise<boolean>,
  ): Promise<ThreadSummary[]> {
    const { tabs } = this.current;
    const passed = await Promise.all(tabs.map(async (tab) => test(tab)));
    return tabs.filter((_, index) => passed[index]);
  }

  async moveChats(chat_window: boolean): Promise<void> {
    await windows.ask("chats", "written");
    await preferences.save({ chat_window });
  }
}

export const workspace = new OpenWorkspace();
