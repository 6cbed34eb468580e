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
import { Operations } from "../features/files/operations";
import { call, type EntryKind } from "../ipc";
import type { Icon } from "../kit/icon";
import { isMac } from "../kit/keys";
import type { MenuItem } from "../kit/menu.svelte";
import { t } from "../kit/words";
import { zoom } from "../model/appearance";
import { approvals } from "../model/approvals.svelte";
import { isBusy } from "../model/chat.svelte";
import type { SearchMode } from "../model/files/search.svelte";
import { gitWork } from "../model/git-work.svelte";
import { type OwnPage, pages } from "../model/page.svelte";
import { palette } from "../model/palette.svelte";
import { preferences } from "../model/preferences.svelte";
import { review } from "../model/review.svelte";
import { close, goToMessage, newChat, newTerminal, shift, step, stop } from "../model/tabs";
import { windows } from "../model/windows.svelte";
import { workspace } from "../model/workspace.svelte";
import { addCommand } from "./command";
import { copyDiagnostics } from "./diagnostics";
import { layout, type SidePane } from "./layout.svelte";

interface Action {
  label: () => string;
  icon: Icon;
  /** Chords. The first is the one shown. */
  keys?: string[];
  /** It acts on the main window, whichever window asks. */
  inMain?: boolean;
  /** Gives what it would do now, or something falsy if there is nothing. */
  offer: () => (() => unknown) | false | null | undefined;
}

type Offer = Action["offer"];

/** On macOS, Cmd with Tab or the backquote belongs to the system. */
const CONTROL = isMac ? "Ctrl" : "Mod";

const always =
  (run: () => unknown): Offer =>
  () =>
    run;
/** With what `find` gives, if it gives anything. */
const on =
  <T>(find: () => T, run: (found: NonNullable<T>) => unknown): Offer =>
  () => {
    const found = find();
    return found ? () => run(found) : null;
  };

const files = (): typeof workspace.files => workspace.files;
const project = (): typeof workspace.current.project => workspace.current.project;
const front = (): typeof workspace.front => workspace.front;
const chat = (): typeof workspace.front => (front()?.place === "chat" ? front() : undefined);
const file = (): NonNullable<typeof workspace.files>["viewer"]["document"] | undefined =>
  pages.current ? undefined : files()?.viewer.document;

const side = (pane: SidePane): Offer => on(files, () => layout.showSide(pane));
const page = (page: OwnPage) => (): unknown => pages.show(page);
const search = (mode: SearchMode): Offer =>
  on(files, (it) => (layout.showSide("files"), it.search.begin(mode)));
const create = (kind: EntryKind): Offer =>
  on(files, (it) => new Operations(it, () => {}).create("", kind));

/** In the order of the palette. */
// prettier-ignore
const TABLE = {
  "palette":        { label: () => t("palette"), icon: Command, keys: ["Mod+Shift+p", "F1"], offer: always(() => (palette.open = true)) },
  "new-chat":       { label: () => t("new-chat"), icon: Plus, keys: ["Mod+t"], offer: on(project, () => newChat()) },
  "new-terminal":   { label: () => t("new-terminal"), icon: SquareTerminal, keys: [`${CONTROL}+\``], offer: on(project, () => newTerminal()) },
  "new-worktree":   { label: () => t("worktree-new"), icon: GitFork, offer: on(project, (project) => gitWork.open({ type: "add", project, thread: null })) },
  "open-folder":    { label: () => t("open-folder"), icon: FolderOpen, keys: ["Mod+o"], offer: always(() => workspace.openFolder()) },

  "search-names":   { label: () => t("action-search-names"), icon: Search, keys: ["Mod+p"], inMain: true, offer: search("names") },
  "search-text":    { label: () => t("action-search-contents"), icon: Search, keys: ["Mod+Shift+f"], inMain: true, offer: search("contents") },
  "find":           { label: () => t("action-find"), icon: Search, keys: ["Mod+f"], offer: on(file, (it) => it.ask({ find: true })) },
  "save":           { label: () => t("action-save"), icon: Save, keys: ["Mod+s"], offer: on(file, (it) => it.save()) },
  "add-file":       { label: () => t("action-add-file"), icon: MessageSquarePlus, inMain: true, offer: on(file, ({ path }) => files()?.attach({ path, kind: "file" })) },
  "new-file":       { label: () => t("new-file"), icon: FilePlus, inMain: true, offer: create("file") },
  "new-folder":     { label: () => t("new-folder"), icon: FolderPlus, inMain: true, offer: create("folder") },
  "refresh":        { label: () => t("action-refresh"), icon: RotateCw, inMain: true, offer: on(files, (it) => it.refresh()) },
  "collapse":       { label: () => t("action-collapse"), icon: ChevronsDownUp, inMain: true, offer: on(files, ({ folders }) => folders.setExpanded([...folders.expanded], false)) },

  "message":        { label: () => t("action-message"), icon: MessageSquare, keys: ["Mod+l"], offer: on(project, goToMessage) },
  "attach":         { label: () => t("attach"), icon: Paperclip, offer: on(() => workspace.chat?.state?.place === "chat" && !front()?.parent, chooseAttachments) },
  "stop":           { label: () => t("action-stop"), icon: Square, keys: ["Mod+."], offer: () => isBusy(chat()?.activity ?? "idle") && on(chat, ({ id }) => stop(id))() },
  "oldest-card":    { label: () => t("action-oldest-card"), icon: ShieldCheck, keys: ["Mod+Shift+a"], offer: always(() => approvals.goToOldest()) },
  "eye":            { label: () => t("action-eye", { on: String(preferences.current.share_view) }), icon: Eye, offer: always(() => preferences.save({ share_view: !preferences.current.share_view })) },
  "tools":          { label: () => t("action-tools"), icon: Wrench, offer: on(chat, ({ id }) => pages.show({ type: "tools", thread: id })) },
  "undo-turn":      { label: () => t("action-undo-turn"), icon: Undo2, offer: on(() => review.thread, (thread) => review.undoLatest(thread)) },
  "commit":         { label: () => t("commit-open"), icon: GitCommitHorizontal, inMain: true, offer: on(project, (project) => gitWork.open({ type: "commit", project })) },

  "next-tab":       { label: () => t("action-next-tab"), icon: ArrowRight, keys: [`${CONTROL}+Tab`, "Mod+PageDown"], offer: on(front, () => step(1)) },
  "previous-tab":   { label: () => t("action-previous-tab"), icon: ArrowLeft, keys: [`${CONTROL}+Shift+Tab`, "Mod+PageUp"], offer: on(front, () => step(-1)) },
  "tab-right":      { label: () => t("action-tab-right"), icon: ArrowRight, keys: ["Mod+Shift+PageDown"], offer: on(front, ({ id }) => shift(id, 1)) },
  "tab-left":       { label: () => t("action-tab-left"), icon: ArrowLeft, keys: ["Mod+Shift+PageUp"], offer: on(front, ({ id }) => shift(id, -1)) },
  "close-tab":      { label: () => t("action-close-tab"), icon: X, keys: ["Mod+w", "Mod+Shift+w"], offer: on(front, close) },
  "reopen-tab":     { label: () => t("reopen-tab"), icon: Undo2, keys: ["Mod+Shift+t"], offer: always(() => call("tab.reopen", {})) },

  "files":          { label: () => t("action-show", { pane: t("files") }), icon: Files, inMain: true, offer: side("files") },
  "threads":        { label: () => t("action-show", { pane: t("threads") }), icon: MessagesSquare, inMain: true, offer: side("threads") },
  "changes":        { label: () => t("action-show", { pane: t("changes") }), icon: FileDiff, inMain: true, offer: side("changes") },
  "approvals":      { label: () => t("action-show", { pane: t("approvals") }), icon: ShieldCheck, inMain: true, offer: side("approvals") },
  "zoom-in":        { label: () => t("action-zoom-in"), icon: ZoomIn, keys: ["Mod+=", "Mod++", "Mod+Shift++", "Mod+Shift+="], offer: always(() => zoom("in")) },
  "zoom-out":       { label: () => t("action-zoom-out"), icon: ZoomOut, keys: ["Mod+-"], offer: always(() => zoom("out")) },
  "zoom-reset":     { label: () => t("action-zoom-reset"), icon: Search, keys: ["Mod+0"], offer: always(() => preferences.save({ zoom: 100 })) },
  "spoken-terminals": { label: () => t("action-spoken-terminals", { on: String(preferences.current.spoken_terminals) }), icon: Speech, offer: always(() => preferences.save({ spoken_terminals: !preferences.current.spoken_terminals })) },
  "move-chats":     { label: () => (windows.split ? t("chats-join") : t("chats-split")), icon: AppWindow, offer: on(project, () => workspace.moveChats(!windows.split)) },

  "agents":         { label: () => t("agents-manage"), icon: Plug, offer: on(project, page({ type: "agents" })) },
  "models":         { label: () => t("models-page"), icon: Cpu, offer: always(page({ type: "models" })) },
  "settings":       { label: () => t("settings"), icon: Settings, keys: ["Mod+,"], offer: always(page({ type: "settings" })) },
  "help":           { label: () => t("help"), icon: CircleQuestionMark, offer: always(page({ type: "help" })) },
  "diagnostics":    { label: () => t("diagnostics-copy"), icon: ClipboardCopy, offer: always(copyDiagnostics) },
  "add-command":    { label: () => t("command-add"), icon: SquareTerminal, offer: always(addCommand) },
  "quit":           { label: () => t("quit"), icon: Power, keys: ["Mod+q"], offer: always(() => workspace.quit()) },
} satisfies Record<string, Action>;

export type ActionId = keyof typeof TABLE;
export const ACTIONS: Record<ActionId, Action> = TABLE;
export const ACTION_IDS = Object.keys(TABLE) as ActionId[];

/** What is behind a dialog or a menu is out of reach. */
export function isModal(): boolean {
  return document.querySelector("[role=dialog], [role=menu]") !== null;
}

/** These act on the whole window, and so also with a dialog open. */
export function isAlwaysInReach(id: ActionId): boolean {
  return id === "quit" || id.startsWith("zoom-");
}

export function perform(id: string): void {
  const action: Action | undefined = ACTIONS[id as ActionId];
  if (action?.inMain && windows.isChatWindow) void windows.ask("main", "perform", id);
  else if (action && (!isModal() || isAlwaysInReach(id as ActionId)))
    (action.offer() || undefined)?.();
}

export function itemOf(id: ActionId): MenuItem {
  const { label, icon, offer } = ACTIONS[id];
  return { label: label(), icon, disabled: !offer(), run: () => perform(id) };
}

async function chooseAttachments(): Promise<void> {
  layout.front = "chat";
  await tick();
  document
    .querySelector<HTMLElement>("[role=tabpanel]:not([inert]) .composer input[type=file]")
    ?.click();
}
