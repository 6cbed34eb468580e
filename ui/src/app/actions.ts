// The one table of actions. The shortcuts, the palette, Help and the macOS menu all come from it.

import {
  AppWindow,
  ArrowLeft,
  ArrowRight,
  ChevronsDownUp,
  CircleQuestionMark,
  ClipboardCopy,
  Command,
  Cpu,
  Eye,
  FileDiff,
  FilePlus,
  Files,
  FolderOpen,
  FolderPlus,
  GitCommitHorizontal,
  GitFork,
  MessageSquare,
  MessageSquarePlus,
  MessagesSquare,
  Paperclip,
  Play,
  Plug,
  Plus,
  Power,
  RotateCw,
  Save,
  Search,
  Settings,
  ShieldCheck,
  Speech,
  Square,
  SquareTerminal,
  Undo2,
  Wrench,
  X,
  ZoomIn,
  ZoomOut,
} from "@lucide/svelte";
import { tick } from "svelte";
import { goToOldestCard } from "../features/approvals/go-to-card";
import { undoLatestTurn } from "../features/changes/undo-latest";
import { FileOperations } from "../features/files/file-operations";
import { saveFile } from "../features/viewer/file-prompts";
import { call, type EntryKind, type Project, type ThreadSummary } from "../ipc";
import { t } from "../kit/i18n";
import type { Icon } from "../kit/icon";
import { isMac } from "../kit/keys";
import type { MenuItem } from "../kit/menu.svelte";
import type { OpenFile } from "../model/files/open-file.svelte";
import type { ProjectFiles } from "../model/files/project-files";
import type { SearchMode } from "../model/files/search.svelte";
import { gitJob } from "../model/git-job.svelte";
import { type AppPage, pages } from "../model/pages.svelte";
import { preferences } from "../model/preferences.svelte";
import { processes } from "../model/processes/processes.svelte";
import { review } from "../model/review.svelte";
import { isBusy } from "../model/thread-status";
import { windows } from "../model/windows.svelte";
import { workspace } from "../model/workspace.svelte";
import { stepZoom } from "../widgets/appearance-items";
import { palette } from "../widgets/palette.svelte";
import {
  closeTabs,
  goToComposer,
  moveTabBy,
  newChat,
  newTerminal,
  openFolder,
  selectTabBy,
  stopTurn,
} from "../widgets/threads/tab-actions";
import { copyDiagnostics } from "./diagnostics";
import { installCommand } from "./install-command";
import { layout, type SidePane } from "./layout.svelte";
import { quit } from "./quit";

interface Action {
  label: () => string;
  icon: Icon;
  /** The action's shortcuts, as chords. The first is the one that is shown. */
  keys?: string[];
  /** Whether the action runs in the main window, whichever window asks for it. */
  inMain?: boolean;
  /**
   * Returns the function that runs the action, or null if the action is unavailable at the moment.
   */
  resolve: () => (() => unknown) | null;
}

type Resolver = Action["resolve"];

/** On macOS, Cmd with Tab or the backquote belongs to the system. */
const CONTROL = isMac ? "Ctrl" : "Mod";

/** Makes an action that is always available. */
const always =
  (run: () => unknown): Resolver =>
  () =>
    run;
/** Makes an action that is available while `find` returns something, and runs with that value. */
const when =
  <T>(find: () => T, run: (found: NonNullable<T>) => unknown): Resolver =>
  () => {
    const found = find();
    return found ? () => run(found) : null;
  };

const files = (): ProjectFiles | null => workspace.files;
const project = (): Project | null => workspace.current.project;
const activeTab = (): ThreadSummary | undefined => workspace.activeTab;
const activeChat = (): ThreadSummary | undefined =>
  activeTab()?.place === "chat" ? activeTab() : undefined;
const busyChat = (): ThreadSummary | undefined =>
  isBusy(activeChat()?.activity ?? "idle") ? activeChat() : undefined;
const activeFile = (): OpenFile | null | undefined =>
  pages.current ? null : files()?.viewer.activeFile;

const showPane = (pane: SidePane): Resolver => when(files, () => layout.showSidePane(pane));
const showPage = (page: AppPage) => (): unknown => pages.show(page);
const search = (mode: SearchMode): Resolver =>
  when(files, (projectFiles) => {
    layout.showSidePane("files");
    projectFiles.search.focus(mode);
  });
const create = (kind: EntryKind): Resolver =>
  when(files, (projectFiles) => new FileOperations(projectFiles, () => {}).create("", kind));

/** The actions, in the order in which the palette lists them. */
// prettier-ignore
const TABLE = {
  "palette":        { label: () => t("palette"), icon: Command, keys: ["Mod+Shift+p", "F1"], resolve: always(() => (palette.open = true)) },
  "new-chat":       { label: () => t("new-chat"), icon: Plus, keys: ["Mod+t"], resolve: when(project, () => newChat()) },
  "new-terminal":   { label: () => t("new-terminal"), icon: SquareTerminal, keys: [`${CONTROL}+\``], resolve: when(project, () => newTerminal()) },
  "run":            { label: () => t("run-open"), icon: Play, resolve: when(project, () => (processes.choosingCommand = true)) },
  "new-worktree":   { label: () => t("worktree-new"), icon: GitFork, resolve: when(project, (project) => gitJob.open({ type: "add", project, thread: null })) },
  "open-folder":    { label: () => t("open-folder"), icon: FolderOpen, keys: ["Mod+o"], resolve: always(openFolder) },

  "search-names":   { label: () => t("action-search-names"), icon: Search, keys: ["Mod+p"], inMain: true, resolve: search("names") },
  "search-text":    { label: () => t("action-search-contents"), icon: Search, keys: ["Mod+Shift+f"], inMain: true, resolve: search("contents") },
  "find":           { label: () => t("action-find"), icon: Search, keys: ["Mod+f"], resolve: when(activeFile, (openFile) => openFile.request({ find: true })) },
  "save":           { label: () => t("action-save"), icon: Save, keys: ["Mod+s"], resolve: when(activeFile, saveFile) },
  "add-file":       { label: () => t("action-add-file"), icon: MessageSquarePlus, inMain: true, resolve: when(activeFile, ({ path }) => files()?.addToContext({ path, kind: "file" })) },
  "new-file":       { label: () => t("new-file"), icon: FilePlus, inMain: true, resolve: create("file") },
  "new-folder":     { label: () => t("new-folder"), icon: FolderPlus, inMain: true, resolve: create("folder") },
  "refresh":        { label: () => t("action-refresh"), icon: RotateCw, inMain: true, resolve: when(files, (projectFiles) => projectFiles.refresh()) },
  "collapse":       { label: () => t("action-collapse"), icon: ChevronsDownUp, inMain: true, resolve: when(files, ({ folders }) => folders.setExpanded([...folders.expanded], false)) },

  "message":        { label: () => t("action-message"), icon: MessageSquare, keys: ["Mod+l"], resolve: when(project, goToComposer) },
  "attach":         { label: () => t("attach"), icon: Paperclip, resolve: when(() => workspace.activeChat?.state?.place === "chat" && !activeTab()?.parent, chooseAttachments) },
  "stop":           { label: () => t("action-stop"), icon: Square, keys: ["Mod+."], resolve: when(busyChat, ({ id }) => stopTurn(id)) },
  "oldest-card":    { label: () => t("action-oldest-card"), icon: ShieldCheck, keys: ["Mod+Shift+a"], resolve: always(goToOldestCard) },
  "eye":            { label: () => t("action-eye", { on: String(preferences.current.share_view) }), icon: Eye, resolve: always(() => preferences.save({ share_view: !preferences.current.share_view })) },
  "tools":          { label: () => t("action-tools"), icon: Wrench, resolve: when(activeChat, ({ id }) => pages.show({ type: "tools", thread: id })) },
  "undo-turn":      { label: () => t("action-undo-turn"), icon: Undo2, resolve: when(() => review.thread, undoLatestTurn) },
  "commit":         { label: () => t("commit-open"), icon: GitCommitHorizontal, inMain: true, resolve: when(project, (project) => gitJob.open({ type: "commit", project })) },

  "next-tab":       { label: () => t("action-next-tab"), icon: ArrowRight, keys: [`${CONTROL}+Tab`, "Mod+PageDown"], resolve: when(activeTab, () => selectTabBy(1)) },
  "previous-tab":   { label: () => t("action-previous-tab"), icon: ArrowLeft, keys: [`${CONTROL}+Shift+Tab`, "Mod+PageUp"], resolve: when(activeTab, () => selectTabBy(-1)) },
  "tab-right":      { label: () => t("action-tab-right"), icon: ArrowRight, keys: ["Mod+Shift+PageDown"], resolve: when(activeTab, ({ id }) => moveTabBy(id, 1)) },
  "tab-left":       { label: () => t("action-tab-left"), icon: ArrowLeft, keys: ["Mod+Shift+PageUp"], resolve: when(activeTab, ({ id }) => moveTabBy(id, -1)) },
  "close-tab":      { label: () => t("action-close-tab"), icon: X, keys: ["Mod+w", "Mod+Shift+w"], resolve: when(activeTab, closeTabs) },
  "reopen-tab":     { label: () => t("reopen-tab"), icon: Undo2, keys: ["Mod+Shift+t"], resolve: always(() => call("tab.reopen", {})) },

  "files":          { label: () => t("action-show", { pane: t("files") }), icon: Files, inMain: true, resolve: showPane("files") },
  "threads":        { label: () => t("action-show", { pane: t("threads") }), icon: MessagesSquare, inMain: true, resolve: showPane("threads") },
  "changes":        { label: () => t("action-show", { pane: t("changes") }), icon: FileDiff, inMain: true, resolve: showPane("changes") },
  "approvals":      { label: () => t("action-show", { pane: t("approvals") }), icon: ShieldCheck, inMain: true, resolve: showPane("approvals") },
  "zoom-in":        { label: () => t("action-zoom-in"), icon: ZoomIn, keys: ["Mod+=", "Mod++", "Mod+Shift++", "Mod+Shift+="], resolve: always(() => stepZoom("in")) },
  "zoom-out":       { label: () => t("action-zoom-out"), icon: ZoomOut, keys: ["Mod+-"], resolve: always(() => stepZoom("out")) },
  "zoom-reset":     { label: () => t("action-zoom-reset"), icon: Search, keys: ["Mod+0"], resolve: always(() => preferences.save({ zoom: 100 })) },
  "spoken-terminals": { label: () => t("action-spoken-terminals", { on: String(preferences.current.spoken_terminals) }), icon: Speech, resolve: always(() => preferences.save({ spoken_terminals: !preferences.current.spoken_terminals })) },
  "move-chats":     { label: () => (windows.isSplit ? t("chats-join") : t("chats-split")), icon: AppWindow, resolve: when(project, () => workspace.moveChats(!windows.isSplit)) },

  "agents":         { label: () => t("agents-manage"), icon: Plug, resolve: when(project, showPage({ type: "agents" })) },
  "models":         { label: () => t("models-page"), icon: Cpu, resolve: always(showPage({ type: "models" })) },
  "settings":       { label: () => t("settings"), icon: Settings, keys: ["Mod+,"], resolve: always(showPage({ type: "settings" })) },
  "help":           { label: () => t("help"), icon: CircleQuestionMark, resolve: always(showPage({ type: "help" })) },
  "diagnostics":    { label: () => t("diagnostics-copy"), icon: ClipboardCopy, resolve: always(copyDiagnostics) },
  "add-command":    { label: () => t("command-add"), icon: SquareTerminal, resolve: always(installCommand) },
  "quit":           { label: () => t("quit"), icon: Power, keys: ["Mod+q"], resolve: always(quit) },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof TABLE;
export const ACTIONS: Record<ActionId, Action> = TABLE;
export const ACTION_IDS = Object.keys(TABLE) as ActionId[];

/** Whether a dialog or a menu is open, which blocks most actions. */
export function isModalOpen(): boolean {
  return document.querySelector("[role=dialog], [role=menu]") !== null;
}

/** Whether the action concerns the whole window, and so also works while a dialog is open. */
export function worksOverModal(id: ActionId): boolean {
  return id === "quit" || id.startsWith("zoom-");
}

export function runAction(id: string): void {
  const action: Action | undefined = ACTIONS[id as ActionId];
  if (!action) return;
  if (action.inMain && windows.isChatWindow) void windows.request("main", "perform", id);
  else if (!isModalOpen() || worksOverModal(id as ActionId)) action.resolve()?.();
}

export function actionItem(id: ActionId): MenuItem {
  const { label, icon, resolve } = ACTIONS[id];
  return { label: label(), icon, disabled: !resolve(), run: () => runAction(id) };
}

async function chooseAttachments(): Promise<void> {
  layout.activePane = "chat";
  await tick();
  document
    .querySelector<HTMLElement>("[role=tabpanel]:not([inert]) .composer input[type=file]")
    ?.click();
}
