//! The table of every command that a client can call.
//!
//! To add a command:
//! 1. Add a row to the table: its name as `resource.verb`, the scope that it needs, and its handler.
//! 2. Write that handler in the host crate, in `commands/RESOURCE.rs`, and document it there.
//!    No two handlers may share a name, because the test client has one method for each.
//! 3. Run `cargo xtask types`, so that the UI knows it.

/// The types that the table names. A macro that is given the table needs them all in scope.
pub mod types {
    pub use std::collections::BTreeMap;

    pub use sightline_acp::{
        ChatTools, Finding, LocalModels, LogLine, ModelDraft, Models, ServerStatus, Standing,
        Survey,
    };
    pub use sightline_diff::{DiffRow, Layout};
    pub use sightline_exec::{Scrollback, Size};
    pub use sightline_files::{
        DiskFile, Edits, FileMatches, FileTabs, FoundPaths, Listing, Located, PickerListing,
    };
    pub use sightline_git::{CommitPlan, GitHook, GitStatus, Losses, Merged};
    pub use sightline_locale::{Language, Locale};
    pub use sightline_mcp::auth::SignInState;
    pub use sightline_model::{
        Answers, AttachmentId, ChangeList, ChangeRecordId, Comment, EntryKind, Grant, GuardMode,
        ListedSession, NewWorktree, OsPath, ProcessId, ProjectId, ProjectPath, ThreadId,
        ThreadSummary, TranscriptPage, ViewField, Worktree,
    };
    pub use sightline_processes::{ProcessInfo, ProcessOutput, ProjectScripts};
    pub use sightline_prompt::HiddenBlock;
    pub use sightline_settings::{NewAgent, SettingAt, SettingsForm};
    pub use sightline_store::{FoundMessages, SearchLimits, StoredCard};
    pub use sightline_threads::{Decision, QueueEdit, SandboxAnswer, TerminalInput, ThreadView};
    pub use sightline_undo::{RecordSummary, UndoChoice, UndoPlan};

    pub use crate::preferences::Preferences;
    pub use crate::replies::{
        About, AddedCommand, DeletionPlan, Format, GitJob, Repository, WaitingRequest, Workspace,
    };
    pub use crate::review::{OpenDiff, Scope};
    pub use crate::window::{Menu, Window};
}

/// Passes the table to the macro `$callback`. The host's dispatcher and the TypeScript types are
/// both made this way, so they can't disagree.
#[macro_export]
macro_rules! with_commands {
    ($callback:ident) => {
        $callback! {
            "agent.list": Read, agent::list_agents(afresh: bool) -> Survey;
            "agent.states": Read, agent::agent_states() -> BTreeMap<String, Standing>;
            "agent.check": Admin, agent::check_agent(agent: String) -> ();
            "agent.install": Admin, agent::install_agent(agent: String) -> bool;
            "agent.roll_back": Admin, agent::roll_back_agent(agent: String) -> ();
            "agent.uninstall": Admin, agent::uninstall_agent(agent: String) -> ();
            "agent.sign_in": Admin, agent::sign_in_agent(project: ProjectId, agent: String, method: String, key: Option<String>) -> ();
            "agent.cancel": Admin, agent::cancel_agent_work(agent: String) -> ();
            "agent.add": Admin, agent::add_agent(agent: NewAgent) -> String;

            "app.about": Admin, app::about() -> About;
            "app.add_to_path": Admin, app::add_to_path() -> AddedCommand;
            "app.quit": Window, app::quit() -> ();

            "attachment.check": Chat, attachment::check_attachment(name: String, size: u64) -> ();
            "attachment.add": Chat, attachment::attach(thread: ThreadId, name: String, base64: String) -> ();
            "attachment.add_file": Admin, attachment::attach_file(thread: ThreadId, path: OsPath) -> ();
            "attachment.remove": Chat, attachment::remove_attachment(thread: ThreadId, id: AttachmentId) -> ();
            "attachment.read": Read, attachment::attachment_bytes(id: AttachmentId) -> String;

            "card.answer_question": Approve, card::answer_question(thread: ThreadId, position: u32, answers: Option<Answers>) -> ();
            "card.decide": Approve, card::decide_card(thread: ThreadId, position: u32, decision: Decision) -> ();
            "card.mark_seen": Approve, card::mark_card_seen(thread: ThreadId, position: u32) -> u32;
            "card.list_waiting": Read, card::waiting_cards() -> Vec<StoredCard>;
            "card.list_settled": Read, card::settled_cards(before: Option<i64>, with_passed: bool) -> Vec<StoredCard>;

            "change.list_records": Read, change::records(thread: ThreadId) -> Vec<RecordSummary>;
            "change.list_files": Files, change::changed_files(scope: Scope) -> ChangeList;

            "chat.create": Chat, chat::new_chat(project: ProjectId, agent: Option<String>) -> ThreadId;
            "chat.ensure": Chat, chat::ensure_chat(project: ProjectId) -> ThreadId;
            "chat.list_sent": Read, chat::sent_messages(thread: ThreadId) -> Vec<String>;
            "chat.start_agent": Chat, chat::start_agent(thread: ThreadId) -> ();
            "chat.recheck": Chat, chat::recheck(thread: ThreadId) -> ();
            "chat.set_agent": Chat, chat::choose_agent(thread: ThreadId, agent: String) -> ();
            "chat.set_mode": Approve, chat::choose_mode(thread: ThreadId, mode: String) -> ();
            "chat.set_option": Approve, chat::choose_option(thread: ThreadId, choice: String, value: String) -> ();
            "chat.continue_with": Chat, chat::continue_with(thread: ThreadId, agent: String) -> ThreadId;
            "chat.agent_log": Read, chat::agent_log(thread: ThreadId, after: u32) -> Vec<LogLine>;
            "chat.send": Chat, chat::send(thread: ThreadId, text: String, view: Option<Vec<ViewField>>) -> ();
            "chat.resend": Chat, chat::resend(thread: ThreadId, position: u32, text: String, view: Option<Vec<ViewField>>) -> ();
            "chat.retry": Chat, chat::retry(thread: ThreadId) -> ();
            "chat.continue": Chat, chat::continue_turn(thread: ThreadId) -> ();
            "chat.stop": Chat, chat::stop(thread: ThreadId) -> ();
            "chat.set_environment": Approve, chat::set_environment(thread: ThreadId, environment: Option<String>) -> ();
            "chat.set_context": Approve, chat::set_context(thread: ThreadId, parts: BTreeMap<String, String>) -> ();
            "chat.dismiss_left_out": Chat, chat::dismiss_left_out(thread: ThreadId) -> ();
            "chat.preview": Read, chat::preview(thread: ThreadId, text: String, view: Option<Vec<ViewField>>) -> HiddenBlock;
            "chat.tools": Chat, chat::chat_tools(thread: ThreadId) -> ChatTools;

            "chip.add": Chat, chip::add_to_context(project: ProjectId, path: ProjectPath, kind: EntryKind) -> ();
            "chip.remove": Chat, chip::remove_chip(thread: ThreadId, path: ProjectPath) -> ();
            "chip.pin": Chat, chip::pin_chip(thread: ThreadId, path: ProjectPath, pinned: bool) -> ();

            "diff.open": Files, diff::open_diff(scope: Scope, path: ProjectPath, layout: Layout) -> OpenDiff;
            "diff.rows": Files, diff::diff_rows(diff: String, layout: Layout, page: usize) -> Vec<DiffRow>;
            "diff.revert": Files, diff::revert(scope: Scope, diff: String, hunk: Option<usize>) -> ChangeRecordId;
            "diff.comment": Chat, diff::comment(thread: ThreadId, comment: Comment) -> ();

            "draft.set": Chat, draft::set_draft(thread: ThreadId, text: String) -> ();
            "draft.begin_edit": Chat, draft::begin_message_edit(thread: ThreadId, position: u32) -> ();
            "draft.set_edit": Chat, draft::set_message_edit(thread: ThreadId, position: u32, text: Option<String>) -> ();
            "draft.get_card": Read, draft::card_draft(thread: ThreadId, position: u32) -> Answers;
            "draft.set_card": Chat, draft::set_card_draft(thread: ThreadId, position: u32, fields: Answers) -> ();

            "file.locate": Files, file::locate(project: ProjectId, path: OsPath) -> Located;
            "file.create": Files, file::create_entry(project: ProjectId, folder: ProjectPath, name: String, kind: EntryKind) -> ProjectPath;
            "file.rename": Files, file::rename_entry(project: ProjectId, path: ProjectPath, name: String) -> ProjectPath;
            "file.move": Files, file::move_entries(project: ProjectId, paths: Vec<ProjectPath>, folder: ProjectPath) -> ();
            "file.trash": Files, file::trash_entries(project: ProjectId, paths: Vec<ProjectPath>) -> ();
            "file.copy_in": Admin, file::copy_in(project: ProjectId, sources: Vec<OsPath>, folder: ProjectPath) -> Vec<OsPath>;
            "file.download": Admin, file::download(project: ProjectId, paths: Vec<ProjectPath>, folder: OsPath) -> Vec<OsPath>;
            "file.cancel_copy": Files, file::cancel_copying() -> ();
            "file.reveal": Files, file::reveal(project: ProjectId, path: ProjectPath) -> ();
            "file.open_in_default_app": Files, file::open_in_default_app(project: ProjectId, path: ProjectPath) -> ();
            "file.open_in_editor": Admin, file::open_in_editor(project: ProjectId, path: ProjectPath, line: Option<u32>) -> ();
            "file.read": Files, file::read_file(project: ProjectId, path: ProjectPath, known: Option<String>) -> Option<DiskFile>;
            "file.save": Files, file::save_file(project: ProjectId, path: ProjectPath, edits: Edits, replacing: String) -> DiskFile;
            "file.list_missing": Files, file::missing_paths(project: ProjectId, paths: Vec<ProjectPath>) -> Vec<ProjectPath>;

            "folder.list": Files, folder::list_folder(project: ProjectId, folder: ProjectPath) -> Listing;
            "folder.list_expanded": Files, folder::expanded_folders(project: ProjectId) -> Vec<ProjectPath>;
            "folder.set_expanded": Files, folder::set_expanded(project: ProjectId, folder: ProjectPath, expanded: bool) -> ();
            "folder.watch": Files, folder::watch_folders(project: ProjectId, folders: Vec<ProjectPath>) -> ();

            "git.status": Files, git::git_status(project: ProjectId) -> Option<GitStatus>;
            "git.repository": Files, git::repository(project: ProjectId) -> Option<Repository>;
            "git.plan_commit": Files, git::commit_plan(project: ProjectId) -> CommitPlan;
            "git.commit": Admin, git::commit(project: ProjectId, job: u32, paths: Vec<ProjectPath>, message: String) -> ();
            "git.list_untrusted_hooks": Files, git::untrusted_hooks(project: ProjectId, job: GitJob) -> Vec<GitHook>;
            "git.trust_hooks": Admin, git::trust_hooks(project: ProjectId, hooks: Vec<String>) -> ();
            "git.cancel": Admin, git::cancel_git() -> ();

            "grant.list": Read, grant::grants() -> Vec<Grant>;
            "grant.revoke": Approve, grant::revoke(grant: i64) -> ();

            "guard.set_mode": Approve, guard::set_guard_mode(project: ProjectId, mode: GuardMode) -> ();
            "guard.accept_rules": Approve, guard::accept_rules(project: ProjectId, version: String) -> ();
            "guard.reload_rules": Chat, guard::reload_rules() -> ();

            "link.follow": Chat, link::follow_link(link: String) -> ();
            "link.answer": Admin, link::answer_link(folder: OsPath, open: bool) -> ();
            "link.open_in_browser": Window, link::open_in_browser(address: String) -> ();

            "locale.get": Read, locale::locale(chosen: Option<Language>) -> Locale;

            "mcp.check": Admin, mcp::check_servers() -> Vec<ServerStatus>;
            "mcp.sign_in_states": Admin, mcp::sign_in_states() -> BTreeMap<String, SignInState>;
            "mcp.sign_in": Admin, mcp::sign_in(server: String) -> ();
            "mcp.cancel_sign_in": Admin, mcp::cancel_sign_in(server: String) -> ();
            "mcp.sign_out": Admin, mcp::sign_out(server: String) -> ();

            "model.list": Admin, model::models() -> Models;
            "model.check": Admin, model::check_model(model: String) -> ();
            "model.list_local": Admin, model::local_models() -> Vec<LocalModels>;
            "model.list_offered": Admin, model::offered_models(draft: ModelDraft) -> Vec<String>;
            "model.add": Admin, model::add_model(draft: ModelDraft) -> String;
            "model.set_key": Admin, model::set_model_key(model: String, key: String) -> ();
            "model.remove": Admin, model::remove_model(model: String) -> ();

            "picker.list": Admin, picker::picker_list(path: Option<OsPath>, filter: String) -> PickerListing;
            "picker.resolve": Admin, picker::picker_resolve(typed: String) -> OsPath;
            "picker.create": Admin, picker::picker_create(parent: OsPath, name: String) -> OsPath;

            "preferences.set": Window, preferences::set_preferences(preferences: Preferences) -> ();

            "process.list": Read, process::list_processes() -> Vec<ProcessInfo>;
            "process.scripts": Files, process::project_scripts(project: ProjectId) -> ProjectScripts;
            "process.start": Admin, process::start_process(project: ProjectId, command: String) -> ProcessId;
            "process.stop": Chat, process::stop_process(process: ProcessId) -> ();
            "process.restart": Admin, process::restart_process(process: ProcessId) -> ();
            "process.dismiss": Chat, process::dismiss_process(process: ProcessId) -> ();
            "process.log": Admin, process::process_log(process: ProcessId, after: Option<u64>) -> ProcessOutput;
            "process.watch": Admin, process::watch_process(process: ProcessId, after: Option<u64>) -> ();
            "process.unwatch": Admin, process::unwatch_process(process: ProcessId) -> ();
            "process.move_to_background": Chat, process::move_to_background(call: String) -> ();

            "project.open": Admin, project::open_project(path: OsPath) -> ();
            "project.relocate": Admin, project::relocate_project(project: ProjectId, path: OsPath) -> ();
            "project.list_untrusted": Read, project::untrusted_findings(project: ProjectId) -> Vec<Finding>;
            "project.trust": Approve, project::trust(project: ProjectId, findings: Vec<String>) -> ();

            "queue.edit": Chat, queue::edit_queued(thread: ThreadId, id: String, edit: QueueEdit) -> ();
            "queue.resume": Chat, queue::resume_queue(thread: ThreadId) -> ();
            "queue.preview": Read, queue::preview_queued(thread: ThreadId, id: String) -> HiddenBlock;

            "sandbox.answer": Approve, sandbox::answer_sandbox(thread: ThreadId, id: u32, answer: SandboxAnswer) -> ();
            "sandbox.list_requests": Read, sandbox::network_requests() -> Vec<WaitingRequest>;
            "sandbox.set_enabled": Admin, sandbox::set_sandbox_enabled(project: ProjectId, enabled: bool) -> ();

            "search.index": Files, search::index_paths(project: ProjectId) -> ();
            "search.paths": Files, search::find_paths(project: ProjectId, query: String) -> FoundPaths;
            "search.start": Files, search::search_contents(project: ProjectId, search: u32, query: String, regex: bool) -> ();
            "search.in_files": Files, search::search_files(project: ProjectId, query: String, regex: bool, paths: Vec<ProjectPath>) -> Vec<FileMatches>;
            "search.cancel": Files, search::cancel_search() -> ();

            "session.list": Chat, session::importable_sessions(project: ProjectId, agent: String) -> Vec<ListedSession>;
            "session.import": Chat, session::import(project: ProjectId, agent: String, session: ListedSession) -> ThreadId;

            "settings.get": Admin, settings::settings() -> SettingsForm;
            "settings.change": Admin, settings::change_settings(changes: Vec<SettingAt>) -> ();
            "settings.open_in_editor": Admin, settings::edit_settings() -> ();

            "tab.select": Read, tab::select_thread(thread: ThreadId) -> ();
            "tab.move": Chat, tab::move_tab(thread: ThreadId, to: usize) -> ();
            "tab.close": Chat, tab::close_tab(thread: ThreadId) -> ();
            "tab.reopen": Chat, tab::reopen_tab() -> ();

            "terminal.create": Admin, terminal::new_terminal(project: ProjectId, agent: Option<String>) -> ThreadId;
            "terminal.follow": Admin, terminal::follow_terminal(thread: ThreadId, start: Option<Size>) -> Option<Scrollback>;
            "terminal.input": Admin, terminal::send_terminal_input(thread: ThreadId, input: TerminalInput) -> ();

            "thread.watch": Read, thread::watch_thread(thread: Option<ThreadId>) -> ();
            "thread.is_busy": Read, thread::is_busy(thread: ThreadId) -> bool;
            "thread.is_saved": Read, thread::is_saved(thread: ThreadId) -> bool;
            "thread.list": Read, thread::all_threads() -> Vec<ThreadSummary>;
            "thread.search": Read, thread::find_messages(query: String, extent: Option<SearchLimits>) -> FoundMessages;
            "thread.rename": Chat, thread::rename_thread(thread: ThreadId, title: String) -> ();
            "thread.archive": Chat, thread::archive_thread(thread: ThreadId, archived: bool) -> ();
            "thread.plan_delete": Admin, thread::plan_deletion(threads: Vec<ThreadId>) -> DeletionPlan;
            "thread.delete": Admin, thread::delete_threads(threads: Vec<ThreadId>) -> ();
            "thread.export": Admin, thread::export_thread(thread: ThreadId, format: Format, folder: OsPath) -> OsPath;
            "thread.move_to_terminal": Admin, thread::continue_in_terminal(thread: ThreadId) -> ();
            "thread.move_to_chat": Admin, thread::continue_in_chat(thread: ThreadId) -> ();
            "thread.get": Read, thread::view_thread(thread: ThreadId) -> ThreadView;
            "thread.page": Read, thread::earlier_entries(thread: ThreadId, before: u32) -> TranscriptPage;

            "undo.plan": Files, undo::plan_undo(project: ProjectId, records: Vec<ChangeRecordId>) -> UndoPlan;
            "undo.apply": Files, undo::undo(project: ProjectId, thread: Option<ThreadId>, records: Vec<ChangeRecordId>, picks: Vec<UndoChoice>) -> usize;

            "viewer.list_tabs": Files, viewer::file_tabs(project: ProjectId) -> FileTabs;
            "viewer.open": Files, viewer::open_file(project: ProjectId, path: ProjectPath, keep: bool) -> FileTabs;
            "viewer.close": Files, viewer::close_file(project: ProjectId, path: ProjectPath) -> FileTabs;
            "viewer.get_edits": Files, viewer::unsaved_edits(project: ProjectId, path: ProjectPath) -> Option<Edits>;
            "viewer.set_edits": Files, viewer::set_unsaved_edits(project: ProjectId, path: ProjectPath, edits: Option<Edits>) -> ();

            "warning.dismiss": Chat, warning::dismiss_warning(id: u32) -> ();
            "warning.reopen": Chat, warning::reopen_warned_tabs(id: u32) -> ();

            "window.choose_folder": Window, window::choose_folder() -> Option<OsPath>;
            "window.set_menus": Window, window::set_menus(menus: Vec<Menu>) -> ();
            "window.raise": Window, window::raise(window: Window) -> ();
            "window.keep_open": Window, window::keep_open() -> ();
            "window.request": Window, window::request_other_window(message: String) -> Option<String>;
            "window.respond": Window, window::respond_to_window(id: u32, answer: String) -> ();

            "workspace.get": Read, workspace::workspace() -> Workspace;

            "worktree.list": Read, worktree::worktrees(project: ProjectId) -> Vec<Worktree>;
            "worktree.add": Admin, worktree::add_worktree(project: ProjectId, job: u32, new: NewWorktree, thread: Option<ThreadId>) -> ();
            "worktree.merge": Admin, worktree::merge_worktree(project: ProjectId, job: u32) -> Merged;
            "worktree.publish": Admin, worktree::publish_worktree(project: ProjectId, job: u32, pull_request: bool) -> ();
            "worktree.plan_remove": Files, worktree::worktree_losses(project: ProjectId) -> Losses;
            "worktree.remove": Admin, worktree::remove_worktree(project: ProjectId, job: u32, version: String) -> ();
        }
    };
}
