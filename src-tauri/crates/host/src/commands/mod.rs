//! The one table of what the UI can ask for. The shell's handler, the test host and the
//! TypeScript client all come from it. These commands are internal, and change without notice.
//!
//! Each row names a method of `Core`, in the file of its group.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use sightline_acp::{
    ChatTools, Finding, LocalModels, LogLine, ModelDraft, Models, ServerStatus, Standing, Survey,
};
use sightline_diff::{DiffRow, Layout};
use sightline_exec::{Scrollback, Size};
use sightline_files::{
    DiskFile, Edits, FileMatches, FileTabs, FoundPaths, Listing, Located, PickerListing,
};
use sightline_git::{CommitPlan, GitStatus, Losses, Merged};
use sightline_locale::{Language, Locale};
use sightline_model::{
    Answers, AttachmentId, Cause, ChangeList, Comment, EntryKind, Error, Grant, GuardMode, Listed,
    NewWorktree, OsPath, Page, Pair, ProjectId, ProjectPath, RecordId, Result, ThreadId,
    ThreadSummary, Worktree,
};
use sightline_prompt::Hidden;
use sightline_settings::{NewAgent, SettingAt, SettingsForm};
use sightline_store::{Extent, FoundMessages, StoredCard};
use sightline_threads::{Decision, QueueEdit, TerminalInput, ThreadView};
use sightline_undo::{Pick, RecordSummary, UndoPlan};

use crate::app::Core;
use crate::commands::git::Repository;
use crate::commands::help::About;
use crate::commands::on_path::AddedCommand;
use crate::commands::review::{OpenDiff, Scope};
use crate::commands::typescript::Client;
use crate::commands::workspace::Workspace;
use crate::deletion::plan::DeletionPlan;
use crate::desktop::preferences::Preferences;
use crate::desktop::{Menu, Window};
use crate::export::Format;

pub mod agents;
pub mod chat;
pub mod context;
pub mod entries;
pub mod git;
pub mod guard;
pub mod help;
pub mod models;
pub mod on_path;
pub mod picker;
pub mod review;
pub mod search;
pub mod settings;
pub mod system;
pub mod tabs;
pub mod terminal;
pub mod threads;
pub mod tree;
pub mod typescript;
pub mod viewer;
pub mod workspace;

macro_rules! commands {
    ($($command:literal = $name:ident($($arg:ident: $type:ty),*) -> $reply:ty;)*) => {
        /// Runs the command `name`. `args` is an object with a member for each argument.
        pub async fn dispatch(core: &Core, name: &str, args: Value) -> Result<String> {
            match name {
                $($command => {
                    #[derive(Deserialize)]
                    struct Args { $($arg: $type),* }
                    let Args { $($arg),* } = serde_json::from_value(args).map_err(bad_request)?;
                    let reply: $reply = core.$name($($arg),*).await?;
                    serde_json::to_string(&reply).map_err(bad_request)
                })*
                _ => Err(bad_request(name)),
            }
        }

        /// The contents of `ui/src/ipc/generated.ts`.
        pub fn typescript() -> String {
            let mut client = Client::new();
            $(
                let args = vec![$(client.argument::<$type>(stringify!($arg))),*];
                client.command::<$reply>($command, &args);
            )*
            client.finish()
        }
    };
}

commands! {
    // workspace.rs
    "workspace.get" = workspace() -> Workspace;
    "project.open" = open_project(path: OsPath) -> ();
    "project.relocate" = relocate_project(project: ProjectId, path: OsPath) -> ();
    "warning.dismiss" = dismiss_warning(id: u32) -> ();
    "warning.reopen" = reopen_warned(id: u32) -> ();

    // tabs.rs
    "chat.create" = new_chat(project: ProjectId, agent: Option<String>) -> ThreadId;
    "chat.ensure" = chat_for(project: ProjectId) -> ThreadId;
    "tab.select" = select_thread(thread: ThreadId) -> ();
    "thread.watch" = watch_thread(thread: Option<ThreadId>) -> ();
    "tab.move" = move_tab(thread: ThreadId, to: usize) -> ();
    "thread.is_busy" = is_busy(thread: ThreadId) -> bool;
    "thread.is_saved" = is_saved(thread: ThreadId) -> bool;
    "tab.close" = close_tab(thread: ThreadId) -> ();
    "tab.reopen" = reopen_tab() -> ();

    // threads.rs
    "thread.list" = all_threads() -> Vec<ThreadSummary>;
    "thread.search" = find_messages(query: String, extent: Option<Extent>) -> FoundMessages;
    "thread.rename" = rename_thread(thread: ThreadId, title: String) -> ();
    "thread.archive" = archive_thread(thread: ThreadId, archived: bool) -> ();
    "thread.plan_delete" = plan_deletion(threads: Vec<ThreadId>) -> DeletionPlan;
    "thread.delete" = delete_threads(threads: Vec<ThreadId>) -> ();
    "thread.export" = export_thread(thread: ThreadId, format: Format, folder: OsPath) -> OsPath;

    // terminal.rs
    "terminal.create" = new_terminal(project: ProjectId, agent: Option<String>) -> ThreadId;
    "terminal.follow" = follow_terminal(thread: ThreadId, start: Option<Size>) -> Option<Scrollback>;
    "terminal.input" = feed_terminal(thread: ThreadId, input: TerminalInput) -> ();
    "thread.move_to_terminal" = continue_in_terminal(thread: ThreadId) -> ();
    "thread.move_to_chat" = continue_in_chat(thread: ThreadId) -> ();

    // picker.rs
    "picker.list" = picker_list(path: Option<OsPath>, filter: String) -> PickerListing;
    "picker.resolve" = picker_resolve(typed: String) -> OsPath;
    "picker.create" = picker_create(parent: OsPath, name: String) -> OsPath;

    // tree.rs
    "folder.list" = list_folder(project: ProjectId, folder: ProjectPath) -> Listing;
    "folder.list_expanded" = expanded_folders(project: ProjectId) -> Vec<ProjectPath>;
    "folder.set_expanded" = set_expanded(project: ProjectId, folder: ProjectPath, expanded: bool) -> ();
    "folder.watch" = watch_folders(project: ProjectId, folders: Vec<ProjectPath>) -> ();
    "git.status" = git_status(project: ProjectId) -> Option<GitStatus>;
    "file.locate" = locate(project: ProjectId, path: OsPath) -> Located;

    // entries.rs
    "file.create" = create_entry(project: ProjectId, folder: ProjectPath, name: String, kind: EntryKind) -> ProjectPath;
    "file.rename" = rename_entry(project: ProjectId, path: ProjectPath, name: String) -> ProjectPath;
    "file.move" = move_entries(project: ProjectId, paths: Vec<ProjectPath>, folder: ProjectPath) -> ();
    "file.trash" = trash_entries(project: ProjectId, paths: Vec<ProjectPath>) -> ();
    "file.copy_in" = copy_in(project: ProjectId, sources: Vec<OsPath>, folder: ProjectPath) -> Vec<OsPath>;
    "file.download" = download(project: ProjectId, paths: Vec<ProjectPath>, folder: OsPath) -> Vec<OsPath>;
    "file.cancel_copy" = cancel_copying() -> ();
    "file.reveal" = reveal(project: ProjectId, path: ProjectPath) -> ();
    "file.open_in_default_app" = open_in_default_app(project: ProjectId, path: ProjectPath) -> ();
    "file.open_in_editor" = open_in_editor(project: ProjectId, path: ProjectPath, line: Option<u32>) -> ();

    // search.rs
    "search.index" = index_paths(project: ProjectId) -> ();
    "search.paths" = find_paths(project: ProjectId, query: String) -> FoundPaths;
    "search.start" = search_contents(project: ProjectId, search: u32, query: String, regex: bool) -> ();
    "search.in_files" = search_files(project: ProjectId, query: String, regex: bool, paths: Vec<ProjectPath>) -> Vec<FileMatches>;
    "search.cancel" = cancel_search() -> ();

    // viewer.rs
    "viewer.list_tabs" = file_tabs(project: ProjectId) -> FileTabs;
    "viewer.open" = open_file(project: ProjectId, path: ProjectPath, keep: bool) -> FileTabs;
    "viewer.close" = close_file(project: ProjectId, path: ProjectPath) -> FileTabs;
    "file.read" = read_file(project: ProjectId, path: ProjectPath, known: Option<String>) -> Option<DiskFile>;
    "file.save" = save_file(project: ProjectId, path: ProjectPath, edits: Edits, replacing: String) -> DiskFile;
    "viewer.get_edits" = kept_edits(project: ProjectId, path: ProjectPath) -> Option<Edits>;
    "viewer.set_edits" = keep_edits(project: ProjectId, path: ProjectPath, edits: Option<Edits>) -> ();

    // chat.rs
    "thread.get" = view_thread(thread: ThreadId) -> ThreadView;
    "thread.page" = earlier_entries(thread: ThreadId, before: u32) -> Page;
    "draft.set" = set_draft(thread: ThreadId, text: String) -> ();
    "draft.begin_edit" = begin_rewording(thread: ThreadId, position: u32) -> ();
    "draft.set_edit" = set_rewording(thread: ThreadId, position: u32, text: Option<String>) -> ();
    "draft.get_card" = card_draft(thread: ThreadId, position: u32) -> Answers;
    "draft.set_card" = set_card_draft(thread: ThreadId, position: u32, fields: Answers) -> ();
    "chat.list_sent" = earlier_messages(thread: ThreadId) -> Vec<String>;
    "chat.start_agent" = wake(thread: ThreadId) -> ();
    "chat.recheck" = recheck(thread: ThreadId) -> ();
    "chat.set_agent" = choose_agent(thread: ThreadId, agent: String) -> ();
    "chat.set_mode" = choose_mode(thread: ThreadId, mode: String) -> ();
    "chat.set_option" = choose(thread: ThreadId, choice: String, value: String) -> ();
    "chat.continue_with" = continue_with(thread: ThreadId, agent: String) -> ThreadId;
    "chat.agent_log" = agent_log(thread: ThreadId, after: u32) -> Vec<LogLine>;
    "chat.send" = send(thread: ThreadId, text: String, view: Option<Vec<Pair>>) -> ();
    "chat.resend" = resend(thread: ThreadId, position: u32, text: String, view: Option<Vec<Pair>>) -> ();
    "queue.edit" = edit_queued(thread: ThreadId, id: String, edit: QueueEdit) -> ();
    "queue.resume" = resume_queue(thread: ThreadId) -> ();
    "chat.retry" = retry(thread: ThreadId) -> ();
    "chat.continue" = carry_on(thread: ThreadId) -> ();
    "chat.stop" = stop(thread: ThreadId) -> ();
    "card.answer_question" = answer_question(thread: ThreadId, position: u32, answers: Option<Answers>) -> ();

    // review.rs
    "change.list_records" = records(thread: ThreadId) -> Vec<RecordSummary>;
    "change.list_files" = changed_files(scope: Scope) -> ChangeList;
    "diff.open" = open_diff(scope: Scope, path: ProjectPath, layout: Layout) -> OpenDiff;
    "diff.rows" = diff_rows(diff: String, layout: Layout, page: usize) -> Vec<DiffRow>;
    "diff.revert" = revert(scope: Scope, diff: String, hunk: Option<usize>) -> RecordId;
    "undo.plan" = plan_undo(project: ProjectId, records: Vec<RecordId>) -> UndoPlan;
    "undo.apply" = undo(project: ProjectId, thread: Option<ThreadId>, records: Vec<RecordId>, picks: Vec<Pick>) -> usize;
    "diff.comment" = comment(thread: ThreadId, comment: Comment) -> ();

    // git.rs
    "git.repository" = repository(project: ProjectId) -> Option<Repository>;
    "worktree.list" = worktrees(project: ProjectId) -> Vec<Worktree>;
    "git.plan_commit" = commit_plan(project: ProjectId) -> CommitPlan;
    "git.commit" = commit(project: ProjectId, job: u32, paths: Vec<ProjectPath>, message: String) -> ();
    "worktree.add" = add_worktree(project: ProjectId, job: u32, new: NewWorktree, thread: Option<ThreadId>) -> ();
    "worktree.merge" = merge_worktree(project: ProjectId, job: u32) -> Merged;
    "worktree.publish" = publish_worktree(project: ProjectId, job: u32, pull_request: bool) -> ();
    "worktree.plan_remove" = worktree_losses(project: ProjectId) -> Losses;
    "worktree.remove" = remove_worktree(project: ProjectId, job: u32, version: String) -> ();
    "git.cancel" = cancel_git() -> ();

    // guard.rs
    "card.decide" = answer(thread: ThreadId, position: u32, decision: Decision) -> ();
    "card.mark_seen" = see_card(thread: ThreadId, position: u32) -> u32;
    "card.list_waiting" = waiting_cards() -> Vec<StoredCard>;
    "card.list_settled" = settled_cards(before: Option<i64>, with_passed: bool) -> Vec<StoredCard>;
    "grant.list" = grants() -> Vec<Grant>;
    "grant.revoke" = revoke(grant: i64) -> ();
    "guard.set_mode" = set_guard_mode(project: ProjectId, mode: GuardMode) -> ();
    "guard.accept_rules" = accept_rules(project: ProjectId, version: String) -> ();
    "guard.reload_rules" = reread_rules() -> ();
    "chat.set_environment" = set_environment(thread: ThreadId, environment: Option<String>) -> ();
    "chat.set_context" = set_context(thread: ThreadId, parts: BTreeMap<String, String>) -> ();
    "chat.dismiss_left_out" = dismiss_left_out(thread: ThreadId) -> ();
    "link.follow" = follow_link(link: String) -> ();
    "link.answer" = answer_link(folder: OsPath, open: bool) -> ();

    // context.rs
    "chip.add" = add_to_context(project: ProjectId, path: ProjectPath, kind: EntryKind) -> ();
    "chip.remove" = remove_chip(thread: ThreadId, path: ProjectPath) -> ();
    "chip.pin" = pin_chip(thread: ThreadId, path: ProjectPath, pinned: bool) -> ();
    "file.list_missing" = missing_paths(project: ProjectId, paths: Vec<ProjectPath>) -> Vec<ProjectPath>;
    "attachment.check" = check_attachment(name: String, size: u64) -> ();
    "attachment.add" = attach(thread: ThreadId, name: String, base64: String) -> ();
    "attachment.add_file" = attach_file(thread: ThreadId, path: OsPath) -> ();
    "attachment.remove" = detach(thread: ThreadId, id: AttachmentId) -> ();
    "attachment.read" = attachment_bytes(id: AttachmentId) -> String;
    "chat.preview" = preview(thread: ThreadId, text: String, view: Option<Vec<Pair>>) -> Hidden;
    "queue.preview" = preview_queued(thread: ThreadId, id: String) -> Hidden;

    // agents.rs
    "agent.list" = survey_agents(afresh: bool) -> Survey;
    "agent.states" = agent_standings() -> BTreeMap<String, Standing>;
    "agent.check" = check_agent(agent: String) -> ();
    "agent.install" = install_agent(agent: String) -> bool;
    "agent.roll_back" = roll_back_agent(agent: String) -> ();
    "agent.uninstall" = remove_agent_copy(agent: String) -> ();
    "agent.sign_in" = sign_in(project: ProjectId, agent: String, method: String, key: Option<String>) -> ();
    "agent.cancel" = cancel_agent_work(agent: String) -> ();
    "agent.add" = add_agent(agent: NewAgent) -> String;
    "project.list_untrusted" = untrusted(project: ProjectId) -> Vec<Finding>;
    "project.trust" = trust(project: ProjectId, findings: Vec<String>) -> ();
    "session.list" = importable(project: ProjectId, agent: String) -> Vec<Listed>;
    "session.import" = import(project: ProjectId, agent: String, session: Listed) -> ThreadId;

    // models.rs
    "model.list" = models() -> Models;
    "model.check" = check_model(model: String) -> ();
    "model.list_local" = local_models() -> Vec<LocalModels>;
    "model.list_offered" = offered_models(draft: ModelDraft) -> Vec<String>;
    "model.add" = add_model(draft: ModelDraft) -> String;
    "model.set_key" = set_model_key(model: String, key: String) -> ();
    "model.remove" = remove_model(model: String) -> ();
    "mcp.check" = check_servers() -> Vec<ServerStatus>;
    "chat.tools" = chat_tools(thread: ThreadId) -> ChatTools;

    // settings.rs
    "settings.get" = settings() -> SettingsForm;
    "settings.change" = change_settings(changes: Vec<SettingAt>) -> ();
    "settings.open_in_editor" = edit_settings() -> ();

    // help.rs
    "app.about" = about() -> About;
    "app.add_to_path" = add_command() -> AddedCommand;

    // system.rs
    "window.choose_folder" = choose_folder() -> Option<OsPath>;
    "link.open_in_browser" = open_link(address: String) -> ();
    "preferences.get" = preferences() -> Preferences;
    "preferences.set" = set_preferences(preferences: Preferences) -> ();
    "locale.get" = locale(chosen: Option<Language>) -> Locale;
    "window.set_menus" = set_menus(menus: Vec<Menu>) -> ();
    "window.raise" = raise(window: Window) -> ();
    "window.relay" = relay(message: String) -> ();
    "window.keep_open" = keep_open() -> ();
    "app.quit" = quit() -> ();
}

fn bad_request(cause: impl Into<Cause>) -> Error {
    Error::BadRequest { cause: cause.into() }
}
