// `cargo xtask types` writes this file from the protocol crate. Don't edit it.

export const PROTOCOL_VERSION = 1;
export const COUNTDOWN_SECONDS = 10;
export const PAGE_CARDS = 50;
export const PAGE_ENTRIES = 100;
export const PAGE_ROWS = 100;
export const MASK = "[masked value]";
export const ALL_SCOPES: CommandScope[] = ["read", "chat", "approve", "files", "admin", "window"];

export interface Commands {
  "agent.list": { args: { afresh: boolean }; reply: Survey };
  "agent.states": { args: Record<string, never>; reply: { [key in string]: Standing } };
  "agent.check": { args: { agent: string }; reply: null };
  "agent.install": { args: { agent: string }; reply: boolean };
  "agent.roll_back": { args: { agent: string }; reply: null };
  "agent.uninstall": { args: { agent: string }; reply: null };
  "agent.sign_in": { args: { project: ProjectId; agent: string; method: string; key: string | null }; reply: null };
  "agent.cancel": { args: { agent: string }; reply: null };
  "agent.add": { args: { agent: NewAgent }; reply: string };
  "app.about": { args: Record<string, never>; reply: About };
  "app.add_to_path": { args: Record<string, never>; reply: AddedCommand };
  "app.quit": { args: Record<string, never>; reply: null };
  "attachment.check": { args: { name: string; size: number }; reply: null };
  "attachment.add": { args: { thread: ThreadId; name: string; base64: string }; reply: null };
  "attachment.add_file": { args: { thread: ThreadId; path: OsPath }; reply: null };
  "attachment.remove": { args: { thread: ThreadId; id: AttachmentId }; reply: null };
  "attachment.read": { args: { id: AttachmentId }; reply: string };
  "card.answer_question": { args: { thread: ThreadId; position: number; answers: { [key in string]: Array<string> } | null }; reply: null };
  "card.decide": { args: { thread: ThreadId; position: number; decision: Decision }; reply: null };
  "card.mark_seen": { args: { thread: ThreadId; position: number }; reply: number };
  "card.list_waiting": { args: Record<string, never>; reply: Array<StoredCard> };
  "card.list_settled": { args: { before: number | null; with_passed: boolean }; reply: Array<StoredCard> };
  "change.list_records": { args: { thread: ThreadId }; reply: Array<RecordSummary> };
  "change.list_files": { args: { scope: Scope }; reply: ChangeList };
  "chat.create": { args: { project: ProjectId; agent: string | null }; reply: ThreadId };
  "chat.ensure": { args: { project: ProjectId }; reply: ThreadId };
  "chat.list_sent": { args: { thread: ThreadId }; reply: Array<string> };
  "chat.start_agent": { args: { thread: ThreadId }; reply: null };
  "chat.recheck": { args: { thread: ThreadId }; reply: null };
  "chat.set_agent": { args: { thread: ThreadId; agent: string }; reply: null };
  "chat.set_mode": { args: { thread: ThreadId; mode: string }; reply: null };
  "chat.set_option": { args: { thread: ThreadId; choice: string; value: string }; reply: null };
  "chat.continue_with": { args: { thread: ThreadId; agent: string }; reply: ThreadId };
  "chat.agent_log": { args: { thread: ThreadId; after: number }; reply: Array<LogLine> };
  "chat.send": { args: { thread: ThreadId; text: string; view: Array<ViewField> | null }; reply: null };
  "chat.resend": { args: { thread: ThreadId; position: number; text: string; view: Array<ViewField> | null }; reply: null };
  "chat.retry": { args: { thread: ThreadId }; reply: null };
  "chat.continue": { args: { thread: ThreadId }; reply: null };
  "chat.stop": { args: { thread: ThreadId }; reply: null };
  "chat.set_environment": { args: { thread: ThreadId; environment: string | null }; reply: null };
  "chat.set_context": { args: { thread: ThreadId; parts: { [key in string]: string } }; reply: null };
  "chat.dismiss_left_out": { args: { thread: ThreadId }; reply: null };
  "chat.preview": { args: { thread: ThreadId; text: string; view: Array<ViewField> | null }; reply: HiddenBlock };
  "chat.tools": { args: { thread: ThreadId }; reply: ChatTools };
  "chip.add": { args: { project: ProjectId; path: ProjectPath; kind: EntryKind }; reply: null };
  "chip.remove": { args: { thread: ThreadId; path: ProjectPath }; reply: null };
  "chip.pin": { args: { thread: ThreadId; path: ProjectPath; pinned: boolean }; reply: null };
  "diff.open": { args: { scope: Scope; path: ProjectPath; layout: Layout }; reply: OpenDiff };
  "diff.rows": { args: { diff: string; layout: Layout; page: number }; reply: Array<DiffRow> };
  "diff.revert": { args: { scope: Scope; diff: string; hunk: number | null }; reply: ChangeRecordId };
  "diff.comment": { args: { thread: ThreadId; comment: Comment }; reply: null };
  "draft.set": { args: { thread: ThreadId; text: string }; reply: null };
  "draft.begin_edit": { args: { thread: ThreadId; position: number }; reply: null };
  "draft.set_edit": { args: { thread: ThreadId; position: number; text: string | null }; reply: null };
  "draft.get_card": { args: { thread: ThreadId; position: number }; reply: { [key in string]: Array<string> } };
  "draft.set_card": { args: { thread: ThreadId; position: number; fields: { [key in string]: Array<string> } }; reply: null };
  "file.locate": { args: { project: ProjectId; path: OsPath }; reply: Located };
  "file.create": { args: { project: ProjectId; folder: ProjectPath; name: string; kind: EntryKind }; reply: ProjectPath };
  "file.rename": { args: { project: ProjectId; path: ProjectPath; name: string }; reply: ProjectPath };
  "file.move": { args: { project: ProjectId; paths: Array<ProjectPath>; folder: ProjectPath }; reply: null };
  "file.trash": { args: { project: ProjectId; paths: Array<ProjectPath> }; reply: null };
  "file.copy_in": { args: { project: ProjectId; sources: Array<OsPath>; folder: ProjectPath }; reply: Array<OsPath> };
  "file.download": { args: { project: ProjectId; paths: Array<ProjectPath>; folder: OsPath }; reply: Array<OsPath> };
  "file.cancel_copy": { args: Record<string, never>; reply: null };
  "file.reveal": { args: { project: ProjectId; path: ProjectPath }; reply: null };
  "file.open_in_default_app": { args: { project: ProjectId; path: ProjectPath }; reply: null };
  "file.open_in_editor": { args: { project: ProjectId; path: ProjectPath; line: number | null }; reply: null };
  "file.read": { args: { project: ProjectId; path: ProjectPath; known: string | null }; reply: DiskFile | null };
  "file.save": { args: { project: ProjectId; path: ProjectPath; edits: Edits; replacing: string }; reply: DiskFile };
  "file.list_missing": { args: { project: ProjectId; paths: Array<ProjectPath> }; reply: Array<ProjectPath> };
  "folder.list": { args: { project: ProjectId; folder: ProjectPath }; reply: Listing };
  "folder.list_expanded": { args: { project: ProjectId }; reply: Array<ProjectPath> };
  "folder.set_expanded": { args: { project: ProjectId; folder: ProjectPath; expanded: boolean }; reply: null };
  "folder.watch": { args: { project: ProjectId; folders: Array<ProjectPath> }; reply: null };
  "git.status": { args: { project: ProjectId }; reply: GitStatus | null };
  "git.repository": { args: { project: ProjectId }; reply: Repository | null };
  "git.plan_commit": { args: { project: ProjectId }; reply: CommitPlan };
  "git.commit": { args: { project: ProjectId; job: number; paths: Array<ProjectPath>; message: string }; reply: null };
  "git.list_untrusted_hooks": { args: { project: ProjectId; job: GitJob }; reply: Array<GitHook> };
  "git.trust_hooks": { args: { project: ProjectId; hooks: Array<string> }; reply: null };
  "git.cancel": { args: Record<string, never>; reply: null };
  "grant.list": { args: Record<string, never>; reply: Array<Grant> };
  "grant.revoke": { args: { grant: number }; reply: null };
  "guard.set_mode": { args: { project: ProjectId; mode: GuardMode }; reply: null };
  "guard.accept_rules": { args: { project: ProjectId; version: string }; reply: null };
  "guard.reload_rules": { args: Record<string, never>; reply: null };
  "link.follow": { args: { link: string }; reply: null };
  "link.answer": { args: { folder: OsPath; open: boolean }; reply: null };
  "link.open_in_browser": { args: { address: string }; reply: null };
  "locale.get": { args: { chosen: Language | null }; reply: Locale };
  "mcp.check": { args: Record<string, never>; reply: Array<ServerStatus> };
  "mcp.sign_in_states": { args: Record<string, never>; reply: { [key in string]: SignInState } };
  "mcp.sign_in": { args: { server: string }; reply: null };
  "mcp.cancel_sign_in": { args: { server: string }; reply: null };
  "mcp.sign_out": { args: { server: string }; reply: null };
  "model.list": { args: Record<string, never>; reply: Models };
  "model.check": { args: { model: string }; reply: null };
  "model.list_local": { args: Record<string, never>; reply: Array<LocalModels> };
  "model.list_offered": { args: { draft: ModelDraft }; reply: Array<string> };
  "model.add": { args: { draft: ModelDraft }; reply: string };
  "model.set_key": { args: { model: string; key: string }; reply: null };
  "model.remove": { args: { model: string }; reply: null };
  "picker.list": { args: { path: OsPath | null; filter: string }; reply: PickerListing };
  "picker.resolve": { args: { typed: string }; reply: OsPath };
  "picker.create": { args: { parent: OsPath; name: string }; reply: OsPath };
  "preferences.set": { args: { preferences: Preferences }; reply: null };
  "process.list": { args: Record<string, never>; reply: Array<ProcessInfo> };
  "process.scripts": { args: { project: ProjectId }; reply: ProjectScripts };
  "process.start": { args: { project: ProjectId; command: string }; reply: ProcessId };
  "process.stop": { args: { process: ProcessId }; reply: null };
  "process.restart": { args: { process: ProcessId }; reply: null };
  "process.dismiss": { args: { process: ProcessId }; reply: null };
  "process.log": { args: { process: ProcessId; after: number | null }; reply: ProcessOutput };
  "process.watch": { args: { process: ProcessId; after: number | null }; reply: null };
  "process.unwatch": { args: { process: ProcessId }; reply: null };
  "process.move_to_background": { args: { call: string }; reply: null };
  "project.open": { args: { path: OsPath }; reply: null };
  "project.relocate": { args: { project: ProjectId; path: OsPath }; reply: null };
  "project.list_untrusted": { args: { project: ProjectId }; reply: Array<Finding> };
  "project.trust": { args: { project: ProjectId; findings: Array<string> }; reply: null };
  "queue.edit": { args: { thread: ThreadId; id: string; edit: QueueEdit }; reply: null };
  "queue.resume": { args: { thread: ThreadId }; reply: null };
  "queue.preview": { args: { thread: ThreadId; id: string }; reply: HiddenBlock };
  "sandbox.answer": { args: { thread: ThreadId; id: number; answer: SandboxAnswer }; reply: null };
  "sandbox.list_requests": { args: Record<string, never>; reply: Array<WaitingRequest> };
  "sandbox.set_enabled": { args: { project: ProjectId; enabled: boolean }; reply: null };
  "search.index": { args: { project: ProjectId }; reply: null };
  "search.paths": { args: { project: ProjectId; query: string }; reply: FoundPaths };
  "search.start": { args: { project: ProjectId; search: number; query: string; regex: boolean }; reply: null };
  "search.in_files": { args: { project: ProjectId; query: string; regex: boolean; paths: Array<ProjectPath> }; reply: Array<FileMatches> };
  "search.cancel": { args: Record<string, never>; reply: null };
  "session.list": { args: { project: ProjectId; agent: string }; reply: Array<ListedSession> };
  "session.import": { args: { project: ProjectId; agent: string; session: ListedSession }; reply: ThreadId };
  "settings.get": { args: Record<string, never>; reply: SettingsForm };
  "settings.change": { args: { changes: Array<SettingAt> }; reply: null };
  "settings.open_in_editor": { args: Record<string, never>; reply: null };
  "tab.select": { args: { thread: ThreadId }; reply: null };
  "tab.move": { args: { thread: ThreadId; to: number }; reply: null };
  "tab.close": { args: { thread: ThreadId }; reply: null };
  "tab.reopen": { args: Record<string, never>; reply: null };
  "terminal.create": { args: { project: ProjectId; agent: string | null }; reply: ThreadId };
  "terminal.follow": { args: { thread: ThreadId; start: Size | null }; reply: Scrollback | null };
  "terminal.input": { args: { thread: ThreadId; input: TerminalInput }; reply: null };
  "thread.watch": { args: { thread: ThreadId | null }; reply: null };
  "thread.is_busy": { args: { thread: ThreadId }; reply: boolean };
  "thread.is_saved": { args: { thread: ThreadId }; reply: boolean };
  "thread.list": { args: Record<string, never>; reply: Array<ThreadSummary> };
  "thread.search": { args: { query: string; extent: SearchLimits | null }; reply: FoundMessages };
  "thread.rename": { args: { thread: ThreadId; title: string }; reply: null };
  "thread.archive": { args: { thread: ThreadId; archived: boolean }; reply: null };
  "thread.plan_delete": { args: { threads: Array<ThreadId> }; reply: DeletionPlan };
  "thread.delete": { args: { threads: Array<ThreadId> }; reply: null };
  "thread.export": { args: { thread: ThreadId; format: Format; folder: OsPath }; reply: OsPath };
  "thread.move_to_terminal": { args: { thread: ThreadId }; reply: null };
  "thread.move_to_chat": { args: { thread: ThreadId }; reply: null };
  "thread.get": { args: { thread: ThreadId }; reply: ThreadView };
  "thread.page": { args: { thread: ThreadId; before: number }; reply: TranscriptPage };
  "undo.plan": { args: { project: ProjectId; records: Array<ChangeRecordId> }; reply: UndoPlan };
  "undo.apply": { args: { project: ProjectId; thread: ThreadId | null; records: Array<ChangeRecordId>; picks: Array<UndoChoice> }; reply: number };
  "viewer.list_tabs": { args: { project: ProjectId }; reply: FileTabs };
  "viewer.open": { args: { project: ProjectId; path: ProjectPath; keep: boolean }; reply: FileTabs };
  "viewer.close": { args: { project: ProjectId; path: ProjectPath }; reply: FileTabs };
  "viewer.get_edits": { args: { project: ProjectId; path: ProjectPath }; reply: Edits | null };
  "viewer.set_edits": { args: { project: ProjectId; path: ProjectPath; edits: Edits | null }; reply: null };
  "warning.dismiss": { args: { id: number }; reply: null };
  "warning.reopen": { args: { id: number }; reply: null };
  "window.choose_folder": { args: Record<string, never>; reply: OsPath | null };
  "window.set_menus": { args: { menus: Array<Menu> }; reply: null };
  "window.raise": { args: { window: Window }; reply: null };
  "window.keep_open": { args: Record<string, never>; reply: null };
  "window.request": { args: { message: string }; reply: string | null };
  "window.respond": { args: { id: number; answer: string }; reply: null };
  "workspace.get": { args: Record<string, never>; reply: Workspace };
  "worktree.list": { args: { project: ProjectId }; reply: Array<Worktree> };
  "worktree.add": { args: { project: ProjectId; job: number; new: NewWorktree; thread: ThreadId | null }; reply: null };
  "worktree.merge": { args: { project: ProjectId; job: number }; reply: Merged };
  "worktree.publish": { args: { project: ProjectId; job: number; pull_request: boolean }; reply: null };
  "worktree.plan_remove": { args: { project: ProjectId }; reply: Losses };
  "worktree.remove": { args: { project: ProjectId; job: number; version: string }; reply: null };
}

/**
 * What the Help page says about this installation.
 */
export type About = { version: string,
/**
 * The address of the releases page, if `repository` is set in Cargo.toml.
 */
releases: string | null,
/**
 * JSON for a bug report, which is not translated.
 */
diagnostics: string, };

export type Account = { signed_in: boolean,
/**
 * The subscription, the email address and so on, as far as the agent says.
 */
details: Array<string>,
/**
 * The agent uses an API key, and no subscription.
 */
by_key: boolean, };

export type Activity = "idle" | "starting" | "working" | "waiting" | "stopping" | "failed";

/**
 * Where the `sightline` script was written.
 */
export type AddedCommand = { folder: OsPath,
/**
 * Whether the folder is on the user's PATH.
 */
on_path: boolean, };

/**
 * The result of looking for one agent.
 */
export type AgentStatus = { id: string, name: string, command: string,
/**
 * The agent runs inside the host, so it needs a model and no command.
 */
built_in: boolean,
/**
 * Where the command was found. For the built-in agent this is the app's own program, once the
 * agent has a model.
 */
program: OsPath | null,
/**
 * The command line that installs the agent.
 */
install: string | null,
/**
 * The agent has a terminal UI that Sightline can start.
 */
terminal: boolean,
/**
 * The agent's own command, if that was found and `command` is only an adapter for it.
 */
cli: string | null,
/**
 * The version that Sightline has installed and uses.
 */
copy: string | null,
/**
 * The installed version that Sightline can go back to.
 */
earlier_copy: string | null,
/**
 * A variable that holds an API key for the agent.
 */
key: string | null,
/**
 * The agent uses the key in that variable, whoever is signed in.
 */
key_wins: boolean, };

/**
 * Something that the sandbox lets through, and who has said so.
 */
export type Allowance = { kind: GrantKind, target: string, source: AllowanceSource,
/**
 * The grant to revoke, if it is one.
 */
grant: number | null, };

export type AllowanceSource = "agent" | "settings" | "project-file" | "project" | "chat";

/**
 * Describes an attached file. Its bytes are in the database, under `id`.
 */
export type Attachment = { id: AttachmentId, name: string, kind: AttachmentKind, mime: string,
/**
 * The size in bytes.
 */
size: number, };

export type AttachmentId = string;

export type AttachmentKind = "image" | "audio" | "text" | "pdf" | "binary";

export type BlockedItem = { id: number, kind: GrantKind, target: string,
/**
 * What allowing the item would open, or `None` if only the way out helps.
 */
offer: string | null, reason: Phrase | null,
/**
 * The id of the tool call that was blocked.
 */
call: string | null, };

/**
 * Why the agent may act without a request reaching Sightline.
 */
export type Bypass = {
/**
 * The name of the agent's mode, if that isn't known to ask.
 */
mode: string | null,
/**
 * The files with settings that let the agent act unasked, and that Sightline can't override.
 */
files: Array<string>, };

export type Change = { "type": "state", state: ThreadState, } | { "type": "commands", commands: Array<SlashCommand>, } | { "type": "put", position: number, entry: Entry, } | { "type": "append", position: number, text: string, } | { "type": "truncate", length: number, } | { "type": "draft", text: string, client: ClientId, } | { "type": "card-draft", position: number, fields: { [key in string]: Array<string> }, client: ClientId, } | { "type": "returned", text: string, } | { "type": "withdrawn", text: string, } | { "type": "rescued", text: string, };

export type ChangeKind = "added" | "modified" | "deleted" | "renamed" | "mode";

/**
 * Changed files, with totals that also count the files left out of the lists.
 */
export type ChangeList = {
/**
 * The changed files. A transcript keeps only the first few.
 */
files: Array<ChangedFile>, count: number, added: number, removed: number,
/**
 * The first few paths that changed too, but can't be shown or undone.
 */
uncovered: Array<Uncovered>, uncovered_count: number, };

/**
 * Why a change is listed as a turn's, from the surest reason to the least sure.
 */
export type ChangeOrigin = "reported" | "unreported" | "older" | "repository" | "checkout" | "tangled" | "contested" | "attended" | "between" | "unexplained" | "unwatched";

/**
 * The id of a record in the undo history, such as that of a turn.
 */
export type ChangeRecordId = number;

export type ChangedFile = { path: ProjectPath,
/**
 * The file's path before a rename.
 */
from: ProjectPath | null, kind: ChangeKind, folder: boolean,
/**
 * The numbers of added and removed lines, or `None` for something that has no lines.
 */
lines: [number, number] | null,
/**
 * Why the change is the turn's, or `None` in a list that is not of a turn.
 */
origin: ChangeOrigin | null, undone: boolean, };

/**
 * The object that a `sightline://` link opened the chat for.
 */
export type ChatContext = { objectType: string | null, objectId: string | null, objectName: string | null, envId: string | null, route: string | null, contextVersion: number, };

export type ChatTool = { name: string,
/**
 * The server's own words, or `None` for a tool of Sightline's, which the catalogue describes.
 */
description: string | null, active: boolean, reason: "always" | "with-all" | "listed" | "not-listed" | "not-read-only", };

export type ChatTools = { tools: Array<ChatTool>, servers: Array<ServerStatus>,
/**
 * The type of object whose entry under `[affinity]` applies to the chat.
 */
object_type: string | null,
/**
 * The names in that entry which no tool has.
 */
unknown: Array<string>, };

/**
 * A file or folder that the next message points the agent to.
 */
export type Chip = { path: ProjectPath, kind: EntryKind,
/**
 * A pinned chip stays in the composer after a message is sent.
 */
pinned: boolean, };

/**
 * The chips of a composer, in the order added, with at most one for each path.
 */
export type Chips = Array<Chip>;

/**
 * A setting of the agent, with the values that it can take.
 */
export type Choice = { id: string, name: string, kind: ChoiceKind, offered: Array<ChoiceOption>, current: string, };

/**
 * The kinds of setting, in the order in which they are set: the efforts on offer depend on the
 * model.
 */
export type ChoiceKind = "model" | "effort" | "other";

/**
 * One of several things to choose from: a mode, a model or an answer.
 */
export type ChoiceOption = { id: string, name: string, description: string | null, };

/**
 * A frame that a client sends.
 */
export type ClientFrame = { "type": "hello", connection: number, hello: Hello,
/**
 * Whether the host may keep models' keys in this client's keychain. This needs the scope `admin`.
 */
keychain?: boolean, } | { "type": "call", connection: number, id: number, name: string, args: object, } | { "type": "answer", connection: number, id: number, value: string | null, error: string | null, } | { "type": "bye", connection: number, };

/**
 * Names one connection to the host, such as a window. It lasts as long as that connection.
 */
export type ClientId = number;

/**
 * Something that only the client's own machine can do.
 */
export type ClientRequest = { "type": "notify", notification: Notification, } | { "type": "raise", window: Window, } | { "type": "open-in-browser", address: string, } | { "type": "open-file", path: OsPath, } | { "type": "reveal-file", path: OsPath, } | { "type": "choose-folder" } | { "type": "set-menus", menus: Array<Menu>, } | { "type": "keep-open" } | { "type": "quit" } | { "type": "get-key", account: string, } | { "type": "set-key", account: string, key: string | null, };

export type CommandRisk = { dangerous: boolean, can_remember: boolean, };

/**
 * The right that a command needs. No scope includes another.
 */
export type CommandScope = "read" | "chat" | "approve" | "files" | "admin" | "window";

export type Comment = { path: ProjectPath, line: number,
/**
 * Whether the line belongs to the old version of the file.
 */
removed: boolean,
/**
 * The text of the line.
 */
quote: string,
/**
 * The user's words. An empty text deletes the comment.
 */
text: string,
/**
 * Whether the user is still typing the comment. Such a comment waits in the composer and goes
 * with no message.
 */
unfinished: boolean, };

export type CommitDoubt = "secret" | "unresolved" | "markers" | "unmerged" | "forgotten";

export type CommitFile = { file: ChangedFile,
/**
 * The reason why the file isn't ticked at first.
 */
doubt: CommitDoubt | null, };

/**
 * The files that can be committed.
 */
export type CommitPlan = { files: Array<CommitFile>,
/**
 * The commit concludes a merge, a cherry-pick or a revert, so it takes every tracked file.
 */
concludes: boolean, };

/**
 * Which version wins where the edit and a later change overlap.
 */
export type ConflictResolution = "keep-later" | "restore";

export type ConnectionState = { "type": "asleep" } | { "type": "connecting" } | { "type": "idle" } | { "type": "streaming" } | { "type": "awaiting" } | { "type": "error" } | { "type": "reconnecting", attempt: number, of: number, } | { "type": "disconnected" };

export type Content = { "type": "text", text: string, read_only: ErrorInfo | null, } | { "type": "media", mime: string, base64: string, } | { "type": "unshown", reason: ErrorInfo, } | { "type": "missing" };

/**
 * A chip as a sent message records it.
 */
export type ContextFile = { path: string, name: string, is_directory: boolean, };

export type Decision = { "type": "allow" } | { "type": "always", patterns: Array<string>, whole_project: boolean, } | { "type": "deny", instead: string | null, } | { "type": "close" };

/**
 * What the user is told before threads are deleted.
 */
export type DeletionPlan = { threads: Array<ThreadId>, titles: Array<string>,
/**
 * A sentence for each thing that stays, and for each damaged file that is deleted with the
 * threads.
 */
remarks: Array<string>, };

export type Density = "automatic" | "touch" | "compact";

/**
 * Names the device that a client runs on. The windows of one device share its selected tabs and
 * its preferences, which outlast their connections.
 */
export type DeviceId = string;

export type DiffLine = {
/**
 * The line's number, counted from 1.
 */
number: number,
/**
 * The line's text. Every second piece differs from the line's counterpart.
 */
pieces: Array<string>,
/**
 * The line end, given only if the counterpart has a different one.
 */
ending: "lf" | "crlf" | "none" | null,
/**
 * The line is longer than the text that is shown.
 */
cut: boolean, };

export type DiffRow = { "type": "hunk", index: number, line: number, } | { "type": "same", old: number, new: DiffLine, } | { "type": "changed", old: DiffLine | null, new: DiffLine | null, };

/**
 * The facts about a diff that don't depend on which rows are on screen.
 */
export type DiffShape = {
/**
 * The file's path before a rename.
 */
from: ProjectPath | null, before: SideShape | null, after: SideShape | null, binary: boolean,
/**
 * The file holds secrets, so its lines are withheld.
 */
secret: boolean, added: number, removed: number, row_count: number,
/**
 * The highest line number on either side.
 */
last_line: number,
/**
 * The row at which each hunk begins.
 */
hunks: Array<number>, };

export type DiskFile = {
/**
 * The version changes whenever the content or the mode does. It is empty for a missing file.
 */
version: string, content: Content, };

/**
 * Text that has not been saved.
 */
export type Edits = { text: string,
/**
 * The version of the file that the text began from. This is JSON, in which `undone` is true if
 * an undo has since changed the file and the text couldn't follow.
 */
base: string, };

/**
 * One item of a transcript.
 */
export type Entry = { "type": "user" } & UserMessage | { "type": "reply", text: string, } | { "type": "thought", text: string, } | { "type": "tool", call: ToolCall, } | { "type": "subagent", thread: ThreadId, title: string, state: SubagentState, } | { "type": "plan", items: Array<PlanItem>, } | { "type": "question", question: Question, } | { "type": "changes" } & TurnChanges | { "type": "unknown", kind: string, json: string, } | { "type": "warning", error: ErrorInfo, } | { "type": "notice", notice: Notice, } | { "type": "failure", error: ErrorInfo, stderr: string,
/**
 * Whether the message never reached the agent, and went back into the composer.
 */
returned: boolean,
/**
 * Whether the message never reached the agent, and went back to the head of the queue.
 */
requeued: boolean,
/**
 * Whether tools had run, in which case the message is never sent again.
 */
ran: boolean, };

/**
 * Whether a directory entry is a folder or a file.
 */
export type EntryKind = "folder" | "file";

/**
 * An error as it is sent to the UI and stored. Unlike `Error`, it can hold a code that another
 * version wrote.
 */
export type ErrorInfo = { code: string, args: Record<string, string | number | { id: string, args: Record<string, string> }>, };

export type Event = { "type": "workspace" } | { "type": "thread", thread: ThreadId, seq: number, change: Change, } | { "type": "terminal", thread: ThreadId, base64: string, end: number, } | { "type": "deleted", threads: Array<ThreadId>, } | { "type": "approvals" } | { "type": "changes" } | { "type": "agents", standings: { [key in string]: Standing }, } | { "type": "sign-ins" } | { "type": "processes", processes: Array<ProcessInfo>, } | { "type": "error", error: ErrorInfo, } | { "type": "preferences", preferences: Preferences, } | { "type": "added", project: Project, path: ProjectPath, to_terminal: boolean, } | { "type": "window-request", id: number, message: string, } | { "type": "output", job: number, text: string, } | { "type": "process-output", process: ProcessId, output: ProcessOutput, } | { "type": "files", project: ProjectId, relist: Array<ProjectPath>, } | { "type": "matches", search: number, files: Array<FileMatches>, } | { "type": "searched", search: number, truncated: boolean, } | { "type": "dragging", at: [number, number] | null, dropped: Array<OsPath>, } | { "type": "action", id: string, } | { "type": "closing" };

export type FieldKind = "text" | "secret" | "number" | "integer" | "switch" | "one" | "many";

export type FileDiff = { path: string,
/**
 * Hunks in the unified format, without the file header.
 */
hunks: string,
/**
 * Whether the call deletes the file.
 */
removes: boolean,
/**
 * How many more lines followed those in `hunks`.
 */
lines_left_out: number, };

export type FileMatches = { path: ProjectPath, lines: Array<LineMatch>, };

export type FileTab = { path: ProjectPath,
/**
 * The tab is only a preview, so the next file that is opened takes its place.
 */
passing: boolean,
/**
 * The file has unsaved edits.
 */
edited: boolean, };

export type FileTabs = { tabs: Array<FileTab>, selected: ProjectPath | null, };

/**
 * One thing that an agent would act on.
 */
export type Finding = {
/**
 * A hash that changes when the finding does. It is stored once the user accepts the finding.
 */
id: string, kind: FindingKind,
/**
 * The id of the agent that would act on the finding.
 */
agent: string,
/**
 * The file's path, relative to the project.
 */
file: string,
/**
 * The setting's dotted path in the file, which is empty if the whole file is meant.
 */
key: string, text: string,
/**
 * The text was too long, and `text` is only its start.
 */
cut: boolean, };

export type FindingKind = "hook" | "server" | "program" | "script" | "allow" | "setting" | "unreadable";

/**
 * Why a request gets a card whatever its rating is.
 */
export type ForcedBy = { "type": "own-rule", rule: string, file: string, } | { "type": "planning" } | { "type": "script", file: string, } | { "type": "mask" };

/**
 * The format of an export.
 */
export type Format = "text" | "json";

export type FoundMessage = { position: number,
/**
 * The text before the match, the match, and the text after it, on one line.
 */
excerpt: [string, string, string], };

export type FoundMessages = {
/**
 * One hit for each thread, starting with the thread that changed last.
 */
hits: Array<ThreadHit>,
/**
 * Whether more threads match.
 */
truncated: boolean, };

export type FoundPath = { path: ProjectPath, kind: EntryKind,
/**
 * Which characters of the path matched, counted in code points.
 */
marked: Array<number>,
/**
 * The line that the query named, as in `cart.ts:12`.
 */
line: number | null, };

export type FoundPaths = {
/**
 * The matches, the best first.
 */
paths: Array<FoundPath>,
/**
 * More paths match, or the project has more than can be indexed.
 */
truncated: boolean, };

/**
 * One version of a hook, or of a script or a setting that a hook leads to.
 */
export type GitHook = {
/**
 * A hash of the name and the contents, which is the same in every worktree.
 */
id: string,
/**
 * The path from the top of the repository, followed by a key if only that setting is meant.
 */
file: string,
/**
 * The contents, which are empty for a compiled program.
 */
text: string,
/**
 * `text` isn't all of the contents.
 */
cut: boolean, };

/**
 * A job of git's that runs hooks.
 */
export type GitJob = { "type": "commit" } | { "type": "merge" } | { "type": "add", base: string, } | { "type": "publish" };

export type GitMark = "modified" | "added" | "deleted" | "conflicted" | "untracked" | "ignored";

export type GitStatus = {
/**
 * The branch that is checked out, or `None` when HEAD is detached.
 */
branch: string | null,
/**
 * The marked paths. A mark on a folder applies to everything in it.
 */
marks: Array<[ProjectPath, GitMark]>, };

/**
 * Lets requests that match a pattern pass without a card.
 */
export type Grant = { id: number, kind: GrantKind, pattern: string, project: Project,
/**
 * The thread that the grant is limited to, or `None` for the whole project.
 */
thread: ThreadSummary | null,
/**
 * When the grant ends, in milliseconds since 1970. Only a grant given in production ends, and
 * only such a grant applies there.
 */
expires: number | null, };

/**
 * What a grant's pattern names. Every kind but the first widens the sandbox.
 */
export type GrantKind = "request" | "outside" | "host" | "read" | "write";

/**
 * Which requests pass without a card in a project.
 */
export type GuardMode = "ask-first" | "edit-freely" | "only-dangerous";

/**
 * What the UI shows of a project's guardrails.
 */
export type Guardrails = { mode: GuardMode, environments: Array<string>,
/**
 * The error in the project file. Until it is mended, the earlier rules apply and nothing
 * passes without a card.
 */
broken: ErrorInfo | null,
/**
 * Whether the broken file is that of this worktree's main checkout.
 */
broken_in_main: boolean,
/**
 * What the file would loosen if the user accepted it, each in words.
 */
loosenings: Array<Phrase>,
/**
 * The file's digest, so that the user accepts only the version that was shown.
 */
version: string, };

/**
 * A client's first message.
 */
export type Hello = { version: number,
/**
 * Up to 64 lower-case ASCII letters, digits and hyphens. The desktop app is `desktop`.
 */
device: DeviceId,
/**
 * The host refuses this client any command, and sends it no event, outside these scopes.
 */
scopes: Array<CommandScope>,
/**
 * The language to use while the device's preferences name none. The default is the host system's.
 */
language?: Language, };

/**
 * What goes with one message. Both the preview and the send take it from [`build_block`].
 */
export type HiddenBlock = {
/**
 * The block's text, or `None` when there is nothing to add.
 */
block: string | null,
/**
 * The view's lines, when they are left out because the agent already has them.
 */
unchanged: string | null,
/**
 * The files whose passages were withheld, because they may hold secrets.
 */
withheld: Array<string>,
/**
 * Whether the message is a slash command, which carries nothing else.
 */
alone: boolean, };

/**
 * A frame that the host sends.
 */
export type HostFrame = { "type": "welcome", connection: number, welcome: Welcome, } | { "type": "refused", connection: number | null, error: ErrorInfo, } | { "type": "reply", connection: number, id: number, reply: unknown, } | { "type": "error", connection: number, id: number, error: ErrorInfo, } | { "type": "event", connection: number, event: Event, } | { "type": "request", connection: number, id: number | null, request: ClientRequest, };

/**
 * What an agent says of itself.
 */
export type Introduction = { version: string | null,
/**
 * Who is signed in, or `None` if the agent doesn't say.
 */
account: Account | null,
/**
 * The ways to sign in.
 */
methods: Array<Method>, };

export type KnownProvider = { id: string,
/**
 * The provider's default address.
 */
address: string | null, needs_key: boolean,
/**
 * The well-known variable for the provider's key, if that variable is set.
 */
noticed: string | null, };

export type Language = "en-US" | "es" | "ru" | "zh-CN";

export type Layout = { side_by_side: boolean,
/**
 * Every unchanged line is shown, not only the context of each hunk.
 */
whole: boolean, };

/**
 * The first match on a line.
 */
export type LineMatch = { line: number, before: string, found: string, after: string, };

export type ListedModel = { id: string, provider: string, address: string, name: string, key_variable: string | null, };

/**
 * A session in an agent's own list, which the user can import as a thread.
 */
export type ListedSession = {
/**
 * The agent's id for the session.
 */
id: string, title: string | null,
/**
 * When the session last changed, in milliseconds since 1970.
 */
updated: number | null, };

/**
 * The names in one folder, in natural order.
 */
export type Listing = { folders: Array<OsPath>, files: Array<OsPath>, };

/**
 * A model server that is running on this machine, and the models that it has.
 */
export type LocalModels = { server: LocalServer, models: Array<string>, };

/**
 * A place where a model server may be running.
 */
export type LocalServer = { name: string, provider: string, address: string, };

/**
 * A language, with the conventions for dates and numbers that go with it.
 */
export type Locale = { language: Language,
/**
 * The language tag for dates and numbers, with the system's region if it has that language.
 */
formats: string, };

/**
 * An entry that exists in a project.
 */
export type Located = { path: ProjectPath, kind: EntryKind, };

export type LogLine = {
/**
 * The line's position in the log, counted from 1.
 */
number: number,
/**
 * The time of the line, in milliseconds since 1970.
 */
at: number, source: LogSource, text: string, };

export type LogSource = "sent" | "received" | "stderr";

/**
 * What removing a worktree takes with it.
 */
export type Losses = { uncommitted: Array<string>, ignored: Array<string>,
/**
 * The files with unsaved edits in Sightline's editor.
 */
unsaved: Array<string>,
/**
 * The commits that only the worktree's branch has. If there are any, the branch is kept.
 */
unmerged: Array<string>,
/**
 * The commits that are on no branch at all.
 */
stranded: Array<string>,
/**
 * A hash of the lists above. Removal checks it, so that only what was shown is lost.
 */
version: string, };

/**
 * One menu of the native menu bar.
 */
export type Menu = { id: string, title: string,
/**
 * The entries, in groups that are separated by a line.
 */
groups: Array<Array<MenuEntry>>, };

export type MenuEntry = { id: string, label: string, keys: string | null, } | { role: MenuRole, label: string, };

/**
 * A menu action that the operating system carries out itself.
 */
export type MenuRole = "services" | "hide" | "hide-others" | "show-all" | "undo" | "redo" | "cut" | "copy" | "paste" | "select-all" | "minimize" | "maximize" | "fullscreen";

/**
 * The outcome of a merge.
 */
export type Merged = {
/**
 * The branch that was to receive the merge.
 */
into: string,
/**
 * The files in conflict. If there are any, nothing was merged.
 */
conflicts: Array<string>,
/**
 * The conflicts are those of an earlier merge, whose markers were committed.
 */
markers: boolean, };

export type Message = { text: string, chips: Chips, attachments: Array<Attachment>, sight: ViewCapture, };

/**
 * A way to sign in to an agent.
 */
export type Method = { offer: ChoiceOption,
/**
 * The user gives an API key, which the agent keeps.
 */
takes_key: boolean,
/**
 * Set if the user signs in in a terminal.
 */
terminal: TerminalMethod | null, };

/**
 * The form for a new model, as the user has filled it in. An empty text stands for the default.
 */
export type ModelDraft = { provider: string, address: string, key: string, name: string, };

export type Models = {
/**
 * The models in the settings, with the default one first.
 */
listed: Array<ListedModel>, providers: Array<KnownProvider>, };

/**
 * A connection that waits for the user, or a command of a terminal UI that waits at the way out.
 */
export type NetworkRequest = { id: number,
/**
 * The host with its port, or the command line.
 */
target: string, production: boolean, command: CommandRisk | null, };

export type NewAgent = { name: string, command: string, args: Array<string>, };

/**
 * What the user entered to make a worktree.
 */
export type NewWorktree = { base: string, branch: string,
/**
 * The command line that sets up the new checkout. The user has just seen it.
 */
setup: string, };

/**
 * A line in the transcript that comes from the app, and whose wording is in the catalogue.
 */
export type Notice = "stopped" | "no-reply" | "token-limit" | "step-limit" | "declined" | "forgotten" | "may-not-ask" | "compacted" | "content-not-shown" | "from-terminal" | "terminal-untold" | "unprompted" | "subagent-stopped";

/**
 * A system notification, worded in its client's language. A click on it selects its thread.
 */
export type Notification = { thread: ThreadId, title: string,
/**
 * The body holds only Sightline's own words, because some desktops read markup in it.
 */
body: string, };

export type OpenDiff = {
/**
 * The diff's id, which is the same for the same two versions of a file.
 */
id: string, shape: DiffShape,
/**
 * The first page of rows.
 */
rows: Array<DiffRow>,
/**
 * The indexes of the hunks that the file on disk doesn't contain.
 */
reverted: Array<number>, };

/**
 * Any path, or a single name.
 */
export type OsPath = string;

/**
 * Lines that both the edit and a later change have changed.
 */
export type Overlap = {
/**
 * The number of the first line in the current file, counted from 1.
 */
line: number,
/**
 * The lines as they are in the current file.
 */
now: string,
/**
 * The lines as they were before the edit.
 */
restored: string, };

/**
 * A message of the catalogue with its arguments, to be worded in its reader's language.
 */
export type Phrase = { id: string, args: Record<string, string>, };

export type PickerFolder = { name: OsPath, path: OsPath, hidden: boolean, };

export type PickerListing = { path: OsPath,
/**
 * The folders from the root down to `path` itself.
 */
crumbs: Array<PickerFolder>, folders: Array<PickerFolder>,
/**
 * Whether the listing stopped at its limit, so that there may be more folders.
 */
truncated: boolean,
/**
 * The drives on Windows. Other systems have none.
 */
drives: Array<OsPath>, };

export type PlanItem = { content: string, status: PlanStatus, };

/**
 * The status of a plan's item, spelled as in ACP.
 */
export type PlanStatus = "pending" | "in_progress" | "completed";

export type PlannedFile = {
/**
 * What undoing does to the file. Its `path` is where it is now, and `from` is where it goes.
 */
file: ChangedFile,
/**
 * The file is undone unless the user leaves it out.
 */
ticked: boolean,
/**
 * The file is already as undoing would leave it.
 */
settled: boolean,
/**
 * The file also changed in ways that nothing explains, and those changes stay.
 */
shared: boolean, clash: UndoConflict | null,
/**
 * The first few overlaps with later changes. A secret file shows none.
 */
overlaps: Array<Overlap>,
/**
 * Why the file can't be undone.
 */
error: ErrorInfo | null,
/**
 * A digest of what is on disk, so that only what was shown is done.
 */
version: string, };

export type Preferences = {
/**
 * Whether the eye is on, so that a message carries a description of the screen.
 */
share_view: boolean,
/**
 * Whether the chats are in a window of their own.
 */
chat_window: boolean, threads_by_status: boolean,
/**
 * Whether diffs are shown in two columns.
 */
side_by_side: boolean,
/**
 * Whether terminals keep a copy of their text for screen readers, which slows them.
 */
spoken_terminals: boolean, theme: Theme, density: Density,
/**
 * The chosen language, or `None` to follow the system.
 */
language: Language | null,
/**
 * The zoom level, in percent.
 */
zoom: number,
/**
 * The sidebar's width in CSS pixels, or `None` until the user drags its divider.
 */
sidebar_width: number | null,
/**
 * The viewer's width in CSS pixels, or `None` until the user drags its divider.
 */
viewer_width: number | null, };

/**
 * Sightline's id for a background process. It is short, because models copy it.
 */
export type ProcessId = string;

export type ProcessInfo = { id: ProcessId, project: ProjectId,
/**
 * The command line, with its secrets masked.
 */
command: string, folder: OsPath,
/**
 * The chat whose agent started it, or `None` if the user did.
 */
starter: ProcessStarter | null,
/**
 * When it last started, in milliseconds since 1970.
 */
started_at: number, ended_at: number | null,
/**
 * The TCP ports that it or its descendants listen on, in ascending order.
 */
ports: Array<number>, state: ProcessState,
/**
 * Whether Sightline can see its output.
 */
has_log: boolean,
/**
 * Whether it runs below an outside agent, and so ends when that agent does.
 */
ends_with_chat: boolean, sandboxed: boolean, };

/**
 * The part of a log after some offset.
 */
export type ProcessOutput = {
/**
 * Text whose only controls are LF, tab, a CR that starts the line over, and colour sequences.
 */
text: string,
/**
 * The offset to ask for next.
 */
end: number,
/**
 * Whether the text is all of the log, because it doesn't follow on the offset.
 */
replaces: boolean,
/**
 * Whether output before the text was dropped.
 */
is_cut: boolean, };

export type ProcessStarter = { thread: ThreadId,
/**
 * The agent's name.
 */
agent: string, };

export type ProcessState = { "type": "running" } | { "type": "stopping" } | { "type": "stopped" } | { "type": "exited", status: number | null, };

export type Project = { id: ProjectId, name: OsPath,
/**
 * The folder's path with links resolved, so that each folder has one project.
 */
path: OsPath, };

export type ProjectId = number;

/**
 * A path below a project's root, with `/` between its names. The root's path is empty.
 */
export type ProjectPath = string;

export type ProjectScripts = { scripts: Array<Script>,
/**
 * An error for each file that couldn't be read.
 */
errors: Array<ErrorInfo>, };

export type Question = { message: string,
/**
 * A plan in Markdown, which may be empty. A question with a plan has one field, which holds
 * the ways to go on.
 */
plan: string | null,
/**
 * A page for the user to visit.
 */
address: string | null, fields: Array<QuestionField>, state: QuestionState,
/**
 * The user's answers, without those of secret fields.
 */
answers: { [key in string]: Array<string> }, };

/**
 * One field of a question's form.
 */
export type QuestionField = { id: string, title: string, description: string | null, kind: FieldKind, offered: Array<ChoiceOption>, required: boolean, suggested: Array<string>, };

export type QuestionState = "waiting" | "answered" | "skipped" | "cancelled";

export type QueueEdit = { "type": "begin-editing" } | { "type": "type", text: string, } | { "type": "save", text: string, } | { "type": "cancel-editing" } | { "type": "remove" } | { "type": "move", to: number, } | { "type": "send-now" };

export type QueueState = { messages: Array<QueuedMessage>, paused: boolean,
/**
 * The unsaved texts of the messages that the user is editing, by their ids. The queue waits
 * when it gets to one of those.
 */
edits: { [key in string]: string }, };

/**
 * A message that waits for the running turn to end.
 */
export type QueuedMessage = { id: string, message: Message, };

/**
 * What made a record's changes.
 */
export type RecordKind = "turn" | "undo" | "redo" | "revert";

export type RecordSummary = { id: ChangeRecordId, kind: RecordKind,
/**
 * For a turn, the position of its message in the transcript.
 */
position: number | null,
/**
 * How many of the record's files have not been undone.
 */
standing: number,
/**
 * How many of the record's files have been undone.
 */
undone: number,
/**
 * The records whose changes this one takes back.
 */
reverses: Array<ChangeRecordId>, };

/**
 * The git repository that a project shares with its worktrees.
 */
export type Repository = { branches: Array<string>,
/**
 * The branch that the main checkout is on.
 */
main_branch: string | null,
/**
 * The command line that last set up a new worktree.
 */
setup: string, remote: string | null,
/**
 * Whether GitHub's `gh` is installed.
 */
has_gh: boolean, };

export type SandboxAnswer = "deny" | "once" | "chat" | "project";

export type SandboxSide = "inside" | "outside";

export type SandboxState = { status: SandboxStatus,
/**
 * The project's switch, as it stands.
 */
enabled: boolean,
/**
 * The project's file keeps the sandbox on.
 */
required: boolean,
/**
 * The switch or a path has changed since the running agent started.
 */
outdated: boolean, allowed: Array<Allowance>,
/**
 * The network cards, oldest first.
 */
requests: Array<NetworkRequest>,
/**
 * The latest comes first.
 */
blocked: Array<BlockedItem>, notices: Array<Phrase>, };

/**
 * How the agent that runs, or ran last, was started.
 */
export type SandboxStatus = { "type": "unknown" } | { "type": "on" } | { "type": "off", reason: ErrorInfo, };

/**
 * The set of file changes that is under review.
 */
export type Scope = { "type": "turn", thread: ThreadId, turn: ChangeRecordId, } | { "type": "thread", thread: ThreadId, } | { "type": "uncommitted", project: ProjectId, thread: ThreadId | null, } | { "type": "undo", project: ProjectId, thread: ThreadId | null, records: Array<ChangeRecordId>, way: ConflictResolution, };

export type Script = { source: ScriptSource, name: string,
/**
 * The command line that runs it in the user's shell.
 */
command: string,
/**
 * The start of its body or its comment, with secrets masked.
 */
detail: string | null, };

export type ScriptSource = "package" | "make" | "just" | "cargo";

/**
 * A piece of a terminal's output.
 */
export type Scrollback = { base64: string,
/**
 * How many bytes the terminal had printed by the end of this piece.
 */
end: number, };

/**
 * How many results a search returns, once the user has asked for more than the first ones.
 */
export type SearchLimits = { threads: number,
/**
 * A number of messages, by their thread's id.
 */
messages: { [key in string]: number }, };

export type ServerStatus = { name: string, tools: Array<string>,
/**
 * The reason why the server doesn't run.
 */
error: string | null, };

export type Setting = string | number | Array<string>;

/**
 * One value of the file, or a change to one.
 */
export type SettingAt = {
/**
 * The keys that lead to the value from the top of the file. They are in lower case, except for
 * the name of a variable or a header.
 */
path: Array<string>,
/**
 * The value, or `None` for a table. In a change, `None` removes whatever is there.
 */
value: Setting | null, };

export type SettingsForm = {
/**
 * The values in the file's order, including mistaken ones. A secret that is written out in a
 * header is masked.
 */
values: Array<SettingAt>,
/**
 * Whether the file can't be parsed, and so can't be changed.
 */
broken: boolean, defaults: { [key in string]: number }, };

/**
 * The facts about one side of a diff.
 */
export type SideShape = { kind: "file" | "link" | "folder" | "large", bytes: number,
/**
 * The permission bits, in octal.
 */
mode: string | null,
/**
 * The encoding that the byte order mark names, if the file has one.
 */
encoding: string | null, };

export type SignInState = "not-needed" | "needed" | "waiting" | "signed-in" | "signed-in-for-this-run" | "needs-scope";

export type Size = { columns: number, rows: number, };

export type SlashCommand = {
/**
 * The command's name, without the slash.
 */
name: string, description: string,
/**
 * A hint of what to type after the command.
 */
hint: string | null, };

/**
 * The state of one agent in the roster.
 */
export type Standing = {
/**
 * What the agent said of itself at the last check.
 */
introduction: Introduction | null,
/**
 * The work that is under way.
 */
work: Work | null,
/**
 * The reason why the last piece of work failed.
 */
error: ErrorInfo | null, };

export type Step = "idle" | "active" | "done" | "blocked";

/**
 * How far the last turn has come, or where it ended.
 */
export type Steps = { context: Step, tools: Step, confirmation: Step, result: Step, };

/**
 * An approval or a question, with the thread that it belongs to.
 */
export type StoredCard = { id: number, thread: ThreadSummary, position: number, entry: Entry,
/**
 * When the card was settled, or else when it was asked, in milliseconds since 1970.
 */
at: number, };

export type SubagentState = "running" | "finished" | "failed" | "stopped";

/**
 * The result of looking for every agent.
 */
export type Survey = { agents: Array<AgentStatus>,
/**
 * The agent of a chat in which the user hasn't chosen one.
 */
default_agent: string | null,
/**
 * The PATH that was searched.
 */
path: string, settings_file: OsPath, settings_mistakes: Array<ErrorInfo>,
/**
 * The reason why the login shell's environment couldn't be used.
 */
shell_error: ErrorInfo | null, };

export type TerminalInput = { "type": "keys", base64: string, } | { "type": "resize", size: Size, } | { "type": "drawn", end: number, };

/**
 * The arguments and variables with which the agent's command signs in in a terminal.
 */
export type TerminalMethod = { args: Array<string>, };

export type TerminalState = { "type": "not-started" } | { "type": "running" } | { "type": "exited", status: number, };

export type Theme = "system" | "light" | "dark";

/**
 * A thread that matches a search.
 */
export type ThreadHit = { thread: ThreadSummary,
/**
 * The latest matching messages, the latest first. There are none if only the title matches.
 */
messages: Array<FoundMessage>,
/**
 * How many of the thread's messages match in all.
 */
count: number, };

/**
 * Sightline's id for a thread, which never changes. The agent's own id is in `AgentSession`.
 */
export type ThreadId = string;

/**
 * What a thread's tab shows.
 */
export type ThreadKind = "chat" | "terminal" | "shell";

export type ThreadState = { activity: Activity, place: ThreadKind,
/**
 * The chat waits only for questions that have outlasted their turns, and takes a message at once.
 */
between_turns: boolean,
/**
 * The agent runs, or is starting.
 */
awake: boolean, terminal: TerminalState, chips: Chips, attachments: Array<Attachment>, comments: Array<Comment>,
/**
 * Why the agent won't take one of the attachments.
 */
refusal: ErrorInfo | null,
/**
 * Why the agent didn't start, when no turn was there to say so.
 */
start_error: ErrorInfo | null, queue: QueueState,
/**
 * The unsent new words of earlier messages, by their positions.
 */
rewordings: { [key in number]: string },
/**
 * The text of the message that came back to the composer, while Retry would send it.
 */
returned: string | null, agent: string | null,
/**
 * An agent has received a message, so the thread stays with that agent.
 */
begun: boolean, modes: Array<ChoiceOption>, mode: string | null, choices: Array<Choice>, usage: Usage | null, account: Account | null, connection: ConnectionState,
/**
 * For how many seconds the turn has been silent, once that is worth saying.
 */
silent: number | null,
/**
 * Why the agent is trying to reach its model again.
 */
retrying: string | null,
/**
 * The turn waits for the project's files to be copied for its undo.
 */
copying: boolean,
/**
 * The plan of the running turn.
 */
plan: Array<PlanItem>,
/**
 * What the user must accept in the project before the agent starts.
 */
untrusted: Array<Finding>, subject: ThreadSubject, guardrails: Guardrails, bypass: Bypass,
/**
 * `None` for a shell, a sign-in and a sub-agent.
 */
sandbox: SandboxState | null, steps: Steps, };

export type ThreadSubject = { context: ChatContext | null,
/**
 * The environment that the user selected.
 */
environment: string | null,
/**
 * Whether the selected environment or the context's was production when the project's rules
 * were last read.
 */
production: boolean,
/**
 * The names of a link's malformed parts, until the user has seen them.
 */
left_out: Array<string>, };

/**
 * A thread in a list or on a tab.
 */
export type ThreadSummary = { id: ThreadId, project: Project, parent: ThreadId | null, place: ThreadKind, title: string | null, agent: string | null, activity: Activity, unread: boolean, production: boolean, archived: boolean,
/**
 * The address of the thread's tab, while it has one.
 */
address: string | null,
/**
 * When the conversation last moved on, in milliseconds since 1970.
 */
updated: number, };

export type ThreadView = {
/**
 * The number of the last change that this view includes.
 */
seq: number, state: ThreadState, draft: string, commands: Array<SlashCommand>,
/**
 * The end of the transcript.
 */
page: TranscriptPage, };

export type ToolCall = {
/**
 * The agent's id for the call.
 */
id: string, title: string,
/**
 * The tool's own name, where the agent gives it. An MCP tool's may be `server/tool`.
 */
name: string | null, kind: ToolKind, state: ToolState, command: string | null,
/**
 * The paths that the call touches. Those inside the project are relative to it.
 */
paths: Array<string>,
/**
 * A line in the first of `paths`.
 */
line: number | null,
/**
 * The arguments, as indented JSON.
 */
input: string | null, diffs: Array<FileDiff>, output: string,
/**
 * Whether `output` is only the end of the output.
 */
output_cut: boolean,
/**
 * Whether [`ToolCall::shorten`] left something out.
 */
shortened: boolean,
/**
 * The guardrails' verdict, if the agent asked for permission.
 */
verdict: Verdict | null,
/**
 * The number of this attempt and the most that there can be, from the second attempt on.
 */
attempt: [number, number] | null,
/**
 * The seconds of silence after which the call was ended.
 */
timed_out: number | null,
/**
 * The process that the call has left running. Only the list of processes says whether it still runs.
 */
process: ProcessId | null,
/**
 * Whether the user can move the call's command to the background while it runs. This isn't stored.
 */
can_move_to_background: boolean, };

export type ToolKind = "read" | "edit" | "remove" | "search" | "execute" | "fetch" | "other";

export type ToolState = "running" | "asking" | "asking-for-always" | "done" | "failed" | "denied" | "blocked" | "refused" | "stalled" | "timed-out" | "cancelled";

/**
 * Consecutive entries of a transcript.
 */
export type TranscriptPage = {
/**
 * The position of the first entry.
 */
start: number, entries: Array<Entry>, };

/**
 * The entry that ends a turn in its transcript.
 */
export type TurnChanges = { turn: ChangeRecordId, list: ChangeList,
/**
 * The error that kept the list from being made.
 */
error: ErrorInfo | null, };

/**
 * A path that changed, and that snapshots don't cover.
 */
export type Uncovered = {
/**
 * The path as text, for display only.
 */
path: string, why: UncoveredReason, };

/**
 * Why snapshots don't cover a path, so that its changes can't be shown or undone.
 */
export type UncoveredReason = "ignored" | "built" | "too-large" | "no-room" | "database" | "expired" | "unreadable" | "internal" | "outside";

/**
 * A file that the user has chosen to undo.
 */
export type UndoChoice = { path: ProjectPath,
/**
 * The `version` that the preview gave for the file.
 */
version: string, way: ConflictResolution, };

/**
 * Why a file isn't undone unless the user asks for it.
 */
export type UndoConflict = "lines" | "changed" | "deleted" | "taken" | "only-copy" | "database";

export type UndoPlan = { files: Array<PlannedFile>, uncovered: Array<Uncovered>, };

/**
 * How full the model's context window is, and the cost, as the agent last reported them.
 */
export type Usage = {
/**
 * The number of tokens in the window.
 */
used: number,
/**
 * The window's size in tokens.
 */
size: number,
/**
 * The cost as an amount and the ISO code of its currency.
 */
cost: [number, string] | null, };

/**
 * The user's message, with what it carried.
 */
export type UserMessage = { text: string, context_files: Array<ContextFile>, attachments: Array<Attachment>, view: View | null,
/**
 * The hidden block of the prompt, exactly as it was sent.
 */
hidden: string | null,
/**
 * The view's lines, if the prompt left them out because the agent already had them.
 */
unchanged: string | null, };

/**
 * The rating of a request for permission, and how the request was settled.
 */
export type Verdict = { level: "safe" | "guarded" | "dangerous", access: "read" | "write", reason: { code: string, subject: string },
/**
 * The id of the environment that the request was rated in.
 */
environment: string | null, production: boolean,
/**
 * Whether allowing the request lets the call run outside the agent's sandbox.
 */
lifts_sandbox: boolean,
/**
 * Where an allowed request runs, if Sightline's sandbox has a say in that.
 */
sandbox: SandboxSide | null,
/**
 * The patterns that Always allow offers. The list is empty where no grant can be given.
 */
grants: Array<string>, missing_roles: Array<string>, alternatives: Array<{ action: string, prompt: string }>, forced_by: ForcedBy | null,
/**
 * How the request was settled. This is `None` while it waits, and if it was never answered.
 */
outcome: VerdictOutcome | null, };

/**
 * What allowed or refused a request.
 */
export type VerdictOutcome = { "by": "safe" } | { "by": "mode", mode: GuardMode, } | { "by": "sandbox" } | { "by": "grant", patterns: Array<string>, } | { "by": "allowed" } | { "by": "granted", patterns: Array<string>, } | { "by": "denied" } | { "by": "refused" };

/**
 * What the user was looking at, cleaned so that it may be stored and sent.
 */
export type View = { pairs: Array<ViewField>,
/**
 * The file of each value that was withheld.
 */
withheld: Array<string>, };

/**
 * What was captured of the screen when a message was written.
 */
export type ViewCapture = "nothing" | "eye-off" | { "seen": View };

/**
 * One fact about the screen, in English.
 */
export type ViewField = { label: string, value: string,
/**
 * The file that the value was taken from.
 */
source?: ProjectPath,
/**
 * The process from whose log the value was taken.
 */
process?: ProcessId, };

/**
 * A network card, with the thread that it belongs to.
 */
export type WaitingRequest = { thread: ThreadSummary, request: NetworkRequest, };

/**
 * A notice about closed tabs or damaged data, which doesn't interrupt the user.
 */
export type Warning = { id: number, error: ErrorInfo,
/**
 * The threads whose tabs were closed. They share a warning, so that one click reopens them all.
 */
threads: Array<ThreadSummary>,
/**
 * The project whose folder wasn't found.
 */
missing: Project | null, };

/**
 * The host's answer to a `Hello` that it accepts.
 */
export type Welcome = {
/**
 * The id by which the client recognises its own changes to drafts.
 */
client: ClientId,
/**
 * The device's preferences, which a client needs before it can draw anything.
 */
preferences: Preferences, };

export type Window = "main" | "chats";

/**
 * What is being done for an agent.
 */
export type Work = { "type": "checking" } | { "type": "node", percent: number, } | { "type": "packages", fetched: number, } | { "type": "signing-in", page: Question | null, };

/**
 * The open tabs and projects, as one device sees them.
 */
export type Workspace = { tabs: Array<ThreadSummary>, selected: ThreadId | null,
/**
 * A number that rises whenever this device selects a tab, or 0 if it has selected no open tab.
 */
selection: number,
/**
 * The selected tab's project, or with no tab, the project that was opened last.
 */
project: Project | null,
/**
 * The recently opened projects, latest first.
 */
recent: Array<Project>, warnings: Array<Warning>,
/**
 * Whether there is a closed tab to reopen.
 */
can_reopen: boolean,
/**
 * Whether a link selected the tab. If so, nothing may start until the user turns to it.
 */
by_link: boolean,
/**
 * A folder that a link wants to open, and that isn't a project yet.
 */
linked_folder: OsPath | null, };

export type Worktree = { project: Project,
/**
 * The project that the worktree was made from.
 */
main: Project,
/**
 * The top folder of the checkout.
 */
folder: OsPath,
/**
 * The branch that was made for the worktree.
 */
branch: string, base: string, };
