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
  "chat.send": { args: { thread: ThreadId; text: string; view: Array<Pair> | null }; reply: null };
  "chat.resend": { args: { thread: ThreadId; position: number; text: string; view: Array<Pair> | null }; reply: null };
  "chat.retry": { args: { thread: ThreadId }; reply: null };
  "chat.continue": { args: { thread: ThreadId }; reply: null };
  "chat.stop": { args: { thread: ThreadId }; reply: null };
  "chat.set_environment": { args: { thread: ThreadId; environment: string | null }; reply: null };
  "chat.set_context": { args: { thread: ThreadId; parts: { [key in string]: string } }; reply: null };
  "chat.dismiss_left_out": { args: { thread: ThreadId }; reply: null };
  "chat.preview": { args: { thread: ThreadId; text: string; view: Array<Pair> | null }; reply: Hidden };
  "chat.tools": { args: { thread: ThreadId }; reply: ChatTools };
  "chip.add": { args: { project: ProjectId; path: ProjectPath; kind: EntryKind }; reply: null };
  "chip.remove": { args: { thread: ThreadId; path: ProjectPath }; reply: null };
  "chip.pin": { args: { thread: ThreadId; path: ProjectPath; pinned: boolean }; reply: null };
  "diff.open": { args: { scope: Scope; path: ProjectPath; layout: Layout }; reply: OpenDiff };
  "diff.rows": { args: { diff: string; layout: Layout; page: number }; reply: Array<DiffRow> };
  "diff.revert": { args: { scope: Scope; diff: string; hunk: number | null }; reply: RecordId };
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
  "project.open": { args: { path: OsPath }; reply: null };
  "project.relocate": { args: { project: ProjectId; path: OsPath }; reply: null };
  "project.list_untrusted": { args: { project: ProjectId }; reply: Array<Finding> };
  "project.trust": { args: { project: ProjectId; findings: Array<string> }; reply: null };
  "queue.edit": { args: { thread: ThreadId; id: string; edit: QueueEdit }; reply: null };
  "queue.resume": { args: { thread: ThreadId }; reply: null };
  "queue.preview": { args: { thread: ThreadId; id: string }; reply: Hidden };
  "search.index": { args: { project: ProjectId }; reply: null };
  "search.paths": { args: { project: ProjectId; query: string }; reply: FoundPaths };
  "search.start": { args: { project: ProjectId; search: number; query: string; regex: boolean }; reply: null };
  "search.in_files": { args: { project: ProjectId; query: string; regex: boolean; paths: Array<ProjectPath> }; reply: Array<FileMatches> };
  "search.cancel": { args: Record<string, never>; reply: null };
  "session.list": { args: { project: ProjectId; agent: string }; reply: Array<Listed> };
  "session.import": { args: { project: ProjectId; agent: string; session: Listed }; reply: ThreadId };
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
  "thread.search": { args: { query: string; extent: Extent | null }; reply: FoundMessages };
  "thread.rename": { args: { thread: ThreadId; title: string }; reply: null };
  "thread.archive": { args: { thread: ThreadId; archived: boolean }; reply: null };
  "thread.plan_delete": { args: { threads: Array<ThreadId> }; reply: DeletionPlan };
  "thread.delete": { args: { threads: Array<ThreadId> }; reply: null };
  "thread.export": { args: { thread: ThreadId; format: Format; folder: OsPath }; reply: OsPath };
  "thread.move_to_terminal": { args: { thread: ThreadId }; reply: null };
  "thread.move_to_chat": { args: { thread: ThreadId }; reply: null };
  "thread.get": { args: { thread: ThreadId }; reply: ThreadView };
  "thread.page": { args: { thread: ThreadId; before: number }; reply: Page };
  "undo.plan": { args: { project: ProjectId; records: Array<RecordId> }; reply: UndoPlan };
  "undo.apply": { args: { project: ProjectId; thread: ThreadId | null; records: Array<RecordId>; picks: Array<Pick> }; reply: number };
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
 * The plan, the address and so on, as far as the agent says.
 */
details: Array<string>, by_key: boolean, };

export type Activity = "idle" | "starting" | "working" | "waiting" | "stopping" | "failed";

/**
 * Where the `sightline` script was written.
 */
export type AddedCommand = { folder: OsPath,
/**
 * Whether the folder is on the user's PATH.
 */
on_path: boolean, };

export type AgentStatus = { id: string, name: string, command: string,
/**
 * It needs a model and no command.
 */
built_in: boolean,
/**
 * Where the command was found. The built-in agent has the app's own, once it has a model.
 */
program: OsPath | null,
/**
 * The command line that installs it.
 */
install: string | null,
/**
 * It has a terminal UI that we can start.
 */
terminal: boolean,
/**
 * The agent's own command, if that was found and `command` is only an adapter for it.
 */
cli: string | null,
/**
 * The version that Sightline installed and uses.
 */
copy: string | null,
/**
 * The one that it can go back to.
 */
earlier_copy: string | null,
/**
 * A variable that holds an API key for it.
 */
key: string | null,
/**
 * That key is used whoever is signed in.
 */
key_wins: boolean, };

/**
 * The bytes are in the database, under `id`.
 */
export type Attachment = { id: AttachmentId, name: string, kind: AttachmentKind, mime: string,
/**
 * In bytes.
 */
size: number, };

export type AttachmentId = string;

export type AttachmentKind = "image" | "audio" | "text" | "pdf" | "binary";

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

export type ChangeList = {
/**
 * In a transcript, only the first few.
 */
files: Array<ChangedFile>, count: number, added: number, removed: number,
/**
 * Those that changed too, and can't be shown or undone. Again only the first few.
 */
uncovered: Array<Uncovered>, uncovered_count: number, };

export type ChangedFile = { path: ProjectPath,
/**
 * Where it was before a rename.
 */
from: ProjectPath | null, kind: ChangeKind, folder: boolean,
/**
 * Added and removed. `None` for what has no lines.
 */
lines: [number, number] | null,
/**
 * `None` outside a turn.
 */
origin: Origin | null, undone: boolean, };

export type ChatContext = { objectType: string | null, objectId: string | null, objectName: string | null, envId: string | null, route: string | null, contextVersion: number, };

export type ChatTool = { name: string, description: string, active: boolean, reason: "always" | "with-all" | "listed" | "not-listed" | "not-read-only", };

export type ChatTools = { tools: Array<ChatTool>, servers: Array<ServerStatus>,
/**
 * The type whose entry under `[affinity]` holds.
 */
object_type: string | null,
/**
 * The names in that entry which no tool has.
 */
unknown: Array<string>, };

export type Chip = { path: ProjectPath, kind: EntryKind, pinned: boolean, };

/**
 * At most one chip a path, in the order added.
 */
export type Chips = Array<Chip>;

export type Choice = { id: string, name: string, kind: ChoiceKind, offered: Array<Offer>, current: string, };

/**
 * In the order in which they are set, because the efforts on offer follow the model.
 */
export type ChoiceKind = "model" | "effort" | "other";

export type Clash = "lines" | "changed" | "deleted" | "taken" | "only-copy" | "database";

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

/**
 * The right that a command needs. No scope includes another.
 */
export type CommandScope = "read" | "chat" | "approve" | "files" | "admin" | "window";

export type Comment = { path: ProjectPath, line: number,
/**
 * The line is one of the old version's.
 */
removed: boolean,
/**
 * What it holds.
 */
quote: string,
/**
 * Empty to take the comment away.
 */
text: string,
/**
 * The user is typing it, or left it half-way. It waits in the composer and goes with no message.
 */
unfinished: boolean, };

export type CommitDoubt = "secret" | "unresolved" | "markers" | "unmerged" | "forgotten";

export type CommitFile = { file: ChangedFile,
/**
 * Why it isn't ticked at first.
 */
doubt: CommitDoubt | null, };

/**
 * What can be committed.
 */
export type CommitPlan = { files: Array<CommitFile>,
/**
 * The commit concludes a merge, a cherry-pick or a revert, so it takes every tracked file.
 */
concludes: boolean, };

export type ConnectionState = { "type": "asleep" } | { "type": "connecting" } | { "type": "idle" } | { "type": "streaming" } | { "type": "awaiting" } | { "type": "error" } | { "type": "reconnecting", attempt: number, of: number, } | { "type": "disconnected" };

export type Content = { "type": "text", text: string, read_only: Problem | null, } | { "type": "media", mime: string, base64: string, } | { "type": "unshown", reason: Problem, } | { "type": "missing" };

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
 * A sentence for each thing that stays, and for each damaged file that is deleted with them.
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
 * From 1.
 */
number: number,
/**
 * Its text. Every second piece differs from the line's counterpart.
 */
pieces: Array<string>,
/**
 * Only where the counterpart's is another.
 */
ending: "lf" | "crlf" | "none" | null,
/**
 * The line is longer.
 */
cut: boolean, };

export type DiffRow = { "type": "hunk", index: number, line: number, } | { "type": "same", old: number, new: DiffLine, } | { "type": "changed", old: DiffLine | null, new: DiffLine | null, };

/**
 * What there is to say of a diff, apart from its lines.
 */
export type DiffShape = { from: ProjectPath | null, before: SideShape | null, after: SideShape | null, binary: boolean,
/**
 * Its lines are withheld.
 */
secret: boolean, added: number, removed: number, row_count: number,
/**
 * The highest number that a line has.
 */
last_line: number,
/**
 * The row at which each hunk begins.
 */
hunks: Array<number>, };

export type DiskFile = {
/**
 * Changes whenever the content or the mode does. Empty for a missing file.
 */
version: string, content: Content, };

/**
 * Text that has not been saved.
 */
export type Edits = { text: string,
/**
 * The version of the file that it began from. It is JSON, in which `undone` is true if an undo
 * has since changed the file and this text couldn't follow.
 */
base: string, };

export type Entry = { "type": "user" } & Sent | { "type": "reply", text: string, } | { "type": "thought", text: string, } | { "type": "tool", call: ToolCall, } | { "type": "subagent", thread: ThreadId, title: string, state: SubagentState, } | { "type": "plan", items: Array<PlanItem>, } | { "type": "question", question: Question, } | { "type": "changes" } & TurnChanges | { "type": "unknown", kind: string, json: string, } | { "type": "warning", problem: Problem, } | { "type": "notice", notice: Notice, } | { "type": "failure", problem: Problem, stderr: string,
/**
 * The message never got through, and went back into the composer.
 */
returned: boolean,
/**
 * It never got through, and went back to the head of the queue.
 */
requeued: boolean,
/**
 * Tools had run, so the message is never sent again.
 */
ran: boolean, };

export type EntryKind = "folder" | "file";

export type Event = { "type": "workspace" } | { "type": "thread", thread: ThreadId, seq: number, change: Change, } | { "type": "terminal", thread: ThreadId, base64: string, end: number, } | { "type": "deleted", threads: Array<ThreadId>, } | { "type": "approvals" } | { "type": "changes" } | { "type": "agents", standings: { [key in string]: Standing }, } | { "type": "problem", problem: Problem, } | { "type": "preferences", preferences: Preferences, } | { "type": "added", project: Project, path: ProjectPath, to_terminal: boolean, } | { "type": "window-request", id: number, message: string, } | { "type": "output", job: number, text: string, } | { "type": "files", project: ProjectId, relist: Array<ProjectPath>, } | { "type": "matches", search: number, files: Array<FileMatches>, } | { "type": "searched", search: number, truncated: boolean, } | { "type": "dragging", at: [number, number] | null, dropped: Array<OsPath>, } | { "type": "action", id: string, } | { "type": "closing" };

/**
 * How much of a search's findings to give, once the user has asked for more than at first.
 */
export type Extent = { threads: number,
/**
 * A number of messages, by their thread's id.
 */
messages: { [key in string]: number }, };

export type Field = { id: string, title: string, description: string | null, kind: FieldKind, offered: Array<Offer>, required: boolean, suggested: Array<string>, };

export type FieldKind = "text" | "secret" | "number" | "integer" | "switch" | "one" | "many";

export type FileDiff = { path: string,
/**
 * Hunks in the unified format, without the file header.
 */
hunks: string,
/**
 * The file is deleted.
 */
removes: boolean,
/**
 * So many more lines followed those in `hunks`.
 */
lines_left_out: number, };

export type FileMatches = { path: ProjectPath, lines: Array<LineMatch>, };

export type FileTab = { path: ProjectPath,
/**
 * Only glanced at: the next file that is opened takes its place.
 */
passing: boolean, edited: boolean, };

export type FileTabs = { tabs: Array<FileTab>, selected: ProjectPath | null, };

export type Finding = {
/**
 * Changes with what it says.
 */
id: string, kind: FindingKind,
/**
 * The id of the agent that it is for.
 */
agent: string,
/**
 * Relative to the project.
 */
file: string, key: string, text: string,
/**
 * `text` is only its start.
 */
cut: boolean, };

export type FindingKind = "hook" | "server" | "program" | "script" | "allow" | "setting" | "unreadable";

/**
 * Why a request gets a card whatever its rating is.
 */
export type ForcedBy = { "type": "own-rule", rule: string, file: string, } | { "type": "planning" } | { "type": "script", file: string, };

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
 * One for each thread, the one that changed last first.
 */
hits: Array<Hit>,
/**
 * More threads match.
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
 * The best first.
 */
paths: Array<FoundPath>,
/**
 * More paths match, or the project has more than can be indexed.
 */
truncated: boolean, };

/**
 * Why a path is not covered.
 */
export type Gap = "ignored" | "built" | "too-large" | "no-room" | "database" | "expired" | "unreadable" | "internal" | "outside";

export type GitMark = "modified" | "added" | "deleted" | "conflicted" | "untracked" | "ignored";

export type GitStatus = {
/**
 * `None` when HEAD is detached.
 */
branch: string | null,
/**
 * A mark on a folder goes for all that is in it.
 */
marks: Array<[ProjectPath, GitMark]>, };

/**
 * What "Always allow" left.
 */
export type Grant = { id: number, pattern: string, project: Project,
/**
 * `None` for the whole project.
 */
thread: ThreadSummary | null,
/**
 * Milliseconds since 1970. Only one given in production ends, and only such a one holds there.
 */
expires: number | null, };

export type GuardMode = "ask-first" | "edit-freely" | "only-dangerous";

/**
 * What the UI shows of the rules.
 */
export type Guardrails = { mode: GuardMode, environments: Array<string>,
/**
 * Until the file is mended, the rules from before hold, and nothing passes without a card.
 */
broken: Problem | null,
/**
 * The broken file is not this worktree's, but its main checkout's.
 */
broken_in_main: boolean,
/**
 * What the file would loosen, each in words.
 */
loosenings: Array<string>,
/**
 * Of the file, so that only what was shown is accepted.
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
 * What goes with one message. The preview and the send both take it from `Told::tell`.
 */
export type Hidden = {
/**
 * `None` when there is nothing to add.
 */
block: string | null,
/**
 * The view's lines, when they are left out because the agent has them.
 */
unchanged: string | null, withheld: Array<string>,
/**
 * It is a slash command, which carries nothing.
 */
alone: boolean, };

export type Hit = { thread: ThreadSummary,
/**
 * Its latest matching messages, the latest first. It has none if only its title matches.
 */
messages: Array<FoundMessage>,
/**
 * How many of its messages match in all.
 */
count: number, };

/**
 * A frame that the host sends.
 */
export type HostFrame = { "type": "welcome", connection: number, welcome: Welcome, } | { "type": "refused", connection: number | null, problem: Problem, } | { "type": "reply", connection: number, id: number, reply: unknown, } | { "type": "error", connection: number, id: number, problem: Problem, } | { "type": "event", connection: number, event: Event, } | { "type": "request", connection: number, id: number | null, request: ClientRequest, };

/**
 * What an agent says of itself.
 */
export type Introduction = { version: string | null,
/**
 * `None` if it doesn't tell.
 */
account: Account | null, methods: Array<Method>, };

export type KnownProvider = { id: string,
/**
 * Its usual one.
 */
address: string | null, needs_key: boolean,
/**
 * The usual variable for its key, if that is set.
 */
noticed: string | null, };

export type Language = "en-US" | "es" | "ru" | "zh-CN";

export type Layout = { side_by_side: boolean,
/**
 * With every unchanged line.
 */
whole: boolean, };

/**
 * The first match on a line.
 */
export type LineMatch = { line: number, before: string, found: string, after: string, };

export type Listed = {
/**
 * The agent's.
 */
id: string, title: string | null,
/**
 * Milliseconds since 1970.
 */
updated: number | null, };

export type ListedModel = { id: string, provider: string, address: string, name: string, key_variable: string | null, };

/**
 * Names, in natural order.
 */
export type Listing = { folders: Array<OsPath>, files: Array<OsPath>, };

export type LocalModels = { server: LocalServer, models: Array<string>, };

/**
 * A place where a model server may be running.
 */
export type LocalServer = { name: string, provider: string, address: string, };

export type Locale = { language: Language,
/**
 * The language tag for dates and numbers, with the system's region if it has that language.
 */
formats: string, };

export type Located = { path: ProjectPath, kind: EntryKind, };

export type LogLine = {
/**
 * Counts from 1.
 */
number: number,
/**
 * Milliseconds since 1970.
 */
at: number, source: LogSource, text: string, };

export type LogSource = "sent" | "received" | "stderr";

/**
 * What removing a worktree takes with it.
 */
export type Losses = { uncommitted: Array<string>, ignored: Array<string>,
/**
 * In Sightline's editor.
 */
unsaved: Array<string>,
/**
 * The commits that only its branch has. With any, the branch is kept.
 */
unmerged: Array<string>,
/**
 * Those on no branch at all.
 */
stranded: Array<string>,
/**
 * So that only what was shown is lost.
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

export type Merged = { into: string,
/**
 * With any, nothing was merged.
 */
conflicts: Array<string>,
/**
 * They are an earlier merge's, whose markers were committed.
 */
markers: boolean, };

export type Message = { text: string, chips: Chips, attachments: Array<Attachment>, sight: Sight, };

export type Method = { offer: Offer,
/**
 * The user gives an API key, which the agent keeps.
 */
takes_key: boolean, terminal: TerminalMethod | null, };

/**
 * What the user has filled in. Empty text stands for the usual.
 */
export type ModelDraft = { provider: string, address: string, key: string, name: string, };

export type Models = {
/**
 * The default comes first.
 */
listed: Array<ListedModel>, providers: Array<KnownProvider>, };

export type NewAgent = { name: string, command: string, args: Array<string>, };

export type NewWorktree = { base: string, branch: string,
/**
 * A command line, which the user has just seen.
 */
setup: string, };

export type Notice = "stopped" | "no-reply" | "token-limit" | "step-limit" | "declined" | "forgotten" | "may-not-ask" | "compacted" | "content-not-shown" | "from-terminal" | "terminal-untold" | "unprompted" | "subagent-stopped";

/**
 * A system notification, worded in its client's language. A click on it selects its thread.
 */
export type Notification = { thread: ThreadId, title: string,
/**
 * The body holds only Sightline's own words, because some desktops read markup in it.
 */
body: string, };

/**
 * One of several things to choose from: a mode, a model, an answer.
 */
export type Offer = { id: string, name: string, description: string | null, };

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
 * Why a change is listed as a turn's, from the surest reason to the least sure.
 */
export type Origin = "reported" | "unreported" | "older" | "repository" | "checkout" | "tangled" | "contested" | "attended" | "between" | "unexplained" | "unwatched";

/**
 * Any path, or a single name.
 */
export type OsPath = string;

export type Outcome = { "by": "safe" } | { "by": "mode", mode: GuardMode, } | { "by": "grant", patterns: Array<string>, } | { "by": "allowed" } | { "by": "granted", patterns: Array<string>, } | { "by": "denied" } | { "by": "refused" };

export type Overlap = {
/**
 * In the file as it is, from 1.
 */
line: number, now: string, restored: string, };

/**
 * A run of entries.
 */
export type Page = {
/**
 * The position of the first.
 */
start: number, entries: Array<Entry>, };

/**
 * One fact about the screen, in English.
 */
export type Pair = { label: string, value: string,
/**
 * The file that the value was taken from.
 */
source?: ProjectPath, };

export type Pick = { path: ProjectPath, version: string, way: Way, };

export type PickerFolder = { name: OsPath, path: OsPath, hidden: boolean, };

export type PickerListing = { path: OsPath,
/**
 * From the root down to `path` itself.
 */
crumbs: Array<PickerFolder>, folders: Array<PickerFolder>,
/**
 * Candidates were left over when the cap was reached.
 */
truncated: boolean,
/**
 * Windows' drives; empty elsewhere.
 */
drives: Array<OsPath>, };

export type Place = "chat" | "terminal" | "shell";

export type PlanItem = { content: string, status: PlanStatus, };

/**
 * Spelled as in ACP.
 */
export type PlanStatus = "pending" | "in_progress" | "completed";

export type PlannedFile = {
/**
 * What undoing does to it. Its `path` is the one that it has now, and `from` is where it goes.
 */
file: ChangedFile,
/**
 * It is undone unless the user leaves it out.
 */
ticked: boolean,
/**
 * It is already as undoing would leave it.
 */
settled: boolean,
/**
 * It also changed in ways that nothing explains, and those stay.
 */
shared: boolean, clash: Clash | null,
/**
 * A secret file has none.
 */
overlaps: Array<Overlap>,
/**
 * Why it can't be undone.
 */
problem: Problem | null,
/**
 * Of what is on disk, so that only what was shown is done.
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
 * An error as it is sent to the UI and stored. Unlike `Error`, it can hold a code that another
 * version wrote.
 */
export type Problem = { code: string, args: Record<string, string | number | { id: string, args: Record<string, string> }>, };

export type Project = { id: ProjectId, name: OsPath,
/**
 * What the file system resolves the folder to, so that each has one project.
 */
path: OsPath, };

export type ProjectId = number;

/**
 * A path below a project's root, with `/` between its names. Empty for the root itself.
 */
export type ProjectPath = string;

/**
 * It is stored as JSON, so it only ever gains fields.
 */
export type Question = { message: string,
/**
 * Markdown, which may be empty. With it, the only field holds the ways to go on.
 */
plan: string | null,
/**
 * A page for the user to visit.
 */
address: string | null, fields: Array<Field>, state: QuestionState,
/**
 * Without what was typed as a secret.
 */
answers: { [key in string]: Array<string> }, };

export type QuestionState = "waiting" | "answered" | "skipped" | "cancelled";

export type QueueEdit = { "type": "begin-editing" } | { "type": "type", text: string, } | { "type": "save", text: string, } | { "type": "cancel-editing" } | { "type": "remove" } | { "type": "move", to: number, } | { "type": "send-now" };

export type QueueState = { messages: Array<Queued>, paused: boolean,
/**
 * The unsaved texts of the messages that the user is editing, by their ids. The queue waits
 * when it gets to one of those.
 */
edits: { [key in string]: string }, };

export type Queued = { id: string, message: Message, };

export type RecordId = number;

export type RecordKind = "turn" | "undo" | "redo" | "revert";

export type RecordSummary = { id: RecordId, kind: RecordKind,
/**
 * Of a turn's message in its transcript.
 */
position: number | null,
/**
 * How many of its files are not undone, and how many are.
 */
standing: number, undone: number, reverses: Array<RecordId>, };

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

/**
 * The set of file changes that is under review.
 */
export type Scope = { "type": "turn", thread: ThreadId, turn: RecordId, } | { "type": "thread", thread: ThreadId, } | { "type": "uncommitted", project: ProjectId, thread: ThreadId | null, } | { "type": "undo", project: ProjectId, thread: ThreadId | null, records: Array<RecordId>, way: Way, };

export type Scrollback = { base64: string,
/**
 * How many bytes the terminal had printed by its end.
 */
end: number, };

/**
 * The user's message, with what it carried.
 */
export type Sent = { text: string, context_files: Array<ContextFile>, attachments: Array<Attachment>, view: View | null,
/**
 * The hidden block, exactly as it was sent.
 */
hidden: string | null,
/**
 * The view's lines, if they were left out because the agent had them.
 */
unchanged: string | null, };

export type ServerStatus = { name: string, tools: Array<string>,
/**
 * Why it doesn't run.
 */
problem: string | null, };

export type Setting = string | number | Array<string>;

export type SettingAt = {
/**
 * Its keys from the top of the file. They are in lower case, but for a variable's name.
 */
path: Array<string>,
/**
 * `None` stands for a table. As a change, it removes whatever is there.
 */
value: Setting | null, };

export type SettingsForm = {
/**
 * In the file's order, with those that are mistaken.
 */
values: Array<SettingAt>,
/**
 * It can't be parsed, and so can't be changed.
 */
broken: boolean, defaults: { [key in string]: number }, };

export type SideShape = { kind: "file" | "link" | "folder" | "large", bytes: number,
/**
 * In octal.
 */
mode: string | null,
/**
 * That of its byte order mark.
 */
encoding: string | null, };

/**
 * What the eye saw when a message was written.
 */
export type Sight = "nothing" | "eye-off" | { "seen": View };

export type Size = { columns: number, rows: number, };

export type SlashCommand = {
/**
 * Without the slash.
 */
name: string, description: string,
/**
 * What to type after it.
 */
hint: string | null, };

export type Standing = { introduction: Introduction | null, work: Work | null,
/**
 * Why the last piece of work failed.
 */
problem: Problem | null, };

export type Step = "idle" | "active" | "done" | "blocked";

/**
 * How far the last turn has come, or where it ended.
 */
export type Steps = { context: Step, tools: Step, confirmation: Step, result: Step, };

export type StoredCard = { id: number, thread: ThreadSummary, position: number, entry: Entry,
/**
 * When it was settled, or else asked, in milliseconds since 1970.
 */
at: number, };

export type SubagentState = "running" | "finished" | "failed" | "stopped";

export type Subject = { context: ChatContext | null,
/**
 * The selector's value.
 */
environment: string | null,
/**
 * It or the context's environment was production when the project's rules were last read.
 */
production: boolean,
/**
 * The names of a link's malformed parts, until the user has seen them.
 */
left_out: Array<string>, };

export type Survey = { agents: Array<AgentStatus>,
/**
 * The agent of a chat in which the user hasn't chosen one.
 */
default_agent: string | null,
/**
 * The PATH that was searched.
 */
path: string, settings_file: OsPath, settings_mistakes: Array<Problem>,
/**
 * Why the login shell's environment couldn't be used.
 */
shell_problem: Problem | null, };

export type TerminalInput = { "type": "keys", base64: string, } | { "type": "resize", size: Size, } | { "type": "drawn", end: number, };

/**
 * The agent's command is run with these.
 */
export type TerminalMethod = { args: Array<string>, };

export type TerminalState = { "type": "not-started" } | { "type": "running" } | { "type": "exited", status: number, };

export type Theme = "system" | "light" | "dark";

/**
 * Ours, and it never changes. The agent's own id is in `Session`.
 */
export type ThreadId = string;

export type ThreadState = { activity: Activity, place: Place,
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
refusal: Problem | null,
/**
 * Why the agent didn't start, when no turn was there to say so.
 */
trouble: Problem | null, queue: QueueState,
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
begun: boolean, modes: Array<Offer>, mode: string | null, choices: Array<Choice>, usage: Usage | null, account: Account | null, connection: ConnectionState,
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
untrusted: Array<Finding>, subject: Subject, guardrails: Guardrails, bypass: Bypass, steps: Steps, };

/**
 * A thread in a list or on a tab.
 */
export type ThreadSummary = { id: ThreadId, project: Project, parent: ThreadId | null, place: Place, title: string | null, agent: string | null, activity: Activity, unread: boolean, production: boolean, archived: boolean,
/**
 * Of its tab, while it has one.
 */
address: string | null,
/**
 * Milliseconds since 1970.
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
page: Page, };

export type ToolCall = {
/**
 * The agent's id for it.
 */
id: string, title: string,
/**
 * The tool's own name, where the agent gives it. An MCP tool's may be `server/tool`.
 */
name: string | null, kind: ToolKind, state: ToolState, command: string | null,
/**
 * Relative to the project where they are inside it.
 */
paths: Array<string>,
/**
 * In the first of `paths`.
 */
line: number | null,
/**
 * The arguments, as indented JSON.
 */
input: string | null, diffs: Array<FileDiff>, output: string,
/**
 * `output` is only the end of it.
 */
output_cut: boolean,
/**
 * It carried too much to keep, and some of it is left out.
 */
shortened: boolean,
/**
 * If the agent asked for permission.
 */
verdict: Verdict | null,
/**
 * Which attempt this is and of how many, after the first.
 */
attempt: [number, number] | null,
/**
 * After how many seconds of silence it was ended.
 */
timed_out: number | null, };

export type ToolKind = "read" | "edit" | "remove" | "search" | "execute" | "fetch" | "other";

export type ToolState = "running" | "asking" | "asking-for-always" | "done" | "failed" | "denied" | "blocked" | "refused" | "stalled" | "timed-out" | "cancelled";

/**
 * What ends a turn in its transcript.
 */
export type TurnChanges = { turn: RecordId, list: ChangeList,
/**
 * Why there is no list.
 */
problem: Problem | null, };

export type Uncovered = {
/**
 * Only to be shown.
 */
path: string, why: Gap, };

export type UndoPlan = { files: Array<PlannedFile>, uncovered: Array<Uncovered>, };

/**
 * As the agent last reported it.
 */
export type Usage = {
/**
 * Tokens, of the model's window.
 */
used: number, size: number,
/**
 * An amount, and the ISO code of its currency.
 */
cost: [number, string] | null, };

/**
 * It is stored with its tool call, so it only ever gains fields.
 */
export type Verdict = { level: "safe" | "guarded" | "dangerous", access: "read" | "write", reason: { code: string, subject: string },
/**
 * The id of the environment that it was rated in.
 */
environment: string | null, production: boolean, lifts_sandbox: boolean,
/**
 * What "Always allow" offers. Empty where it can't be given.
 */
grants: Array<string>, missing_roles: Array<string>, alternatives: Array<{ action: string, prompt: string }>, forced_by: ForcedBy | null,
/**
 * `None` while it waits, and if it was never answered.
 */
outcome: Outcome | null, };

/**
 * Pairs that are fit to be stored and sent.
 */
export type View = { pairs: Array<Pair>,
/**
 * The file of each value that was withheld.
 */
withheld: Array<string>, };

/**
 * A notice about closed tabs or damaged data, which doesn't interrupt the user.
 */
export type Warning = { id: number, problem: Problem,
/**
 * The threads whose tabs were closed. They share a warning, so that one click reopens them all.
 */
threads: Array<ThreadSummary>,
/**
 * The project whose folder wasn't found.
 */
missing: Project | null, };

/**
 * What wins where the edit and a later change overlap.
 */
export type Way = "keep-later" | "restore";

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
 * The project that it was made from.
 */
main: Project,
/**
 * The top of its checkout.
 */
folder: OsPath,
/**
 * The one that was made for it.
 */
branch: string, base: string, };
