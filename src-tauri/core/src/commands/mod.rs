//! The one table of what the UI can ask for. The shell's handler, the test host and the
//! TypeScript client all come from it. These commands are internal, and change without notice.
//!
//! Each row names a method of `Core`, in the file of its group.

mod agents;
mod chat;
mod context;
mod entries;
mod git;
mod guard;
mod help;
mod models;
mod on_path;
mod picker;
mod review;
mod search;
mod settings;
mod system;
mod tabs;
mod terminal;
mod threads;
mod tree;
mod typescript;
mod viewer;
mod workspace;

use std::collections::BTreeMap;

pub use git::Repository;
pub(crate) use guard::Links;
pub use help::About;
pub(crate) use review::Diffs;
pub use review::{OpenDiff, Scope};
use serde::Deserialize;
use serde_json::Value;
pub(crate) use system::web_address;
pub use workspace::Workspace;

use crate::agents::built_in::{ChatTools, LocalModels, ModelDraft, Models, ServerStatus};
use crate::agents::{Answers, Finding, Listed, LogLine, Standing, Survey};
use crate::changes::{ChangeList, DiffRow, Layout, Pick, RecordId, RecordSummary, UndoPlan};
use crate::context::{AttachmentId, Comment, Hidden, Pair};
use crate::deletion::DeletionPlan;
use crate::desktop::{Menu, Preferences, Window};
use crate::export::Format;
use crate::files::picker::PickerListing;
use crate::files::{
    DiskFile, Edits, EntryKind, FileMatches, FileTabs, FoundPaths, GitStatus, Listing, Located,
    OsPath, ProjectPath,
};
use crate::git::{CommitPlan, Losses, Merged, NewWorktree, Worktree};
use crate::guard::{Grant, GuardMode};
use crate::locale::{Language, Locale};
use crate::projects::ProjectId;
use crate::settings::form::{SettingAt, SettingsForm};
use crate::settings::writer::NewAgent;
use crate::store::{Extent, FoundMessages, StoredCard};
use crate::terminal::{Scrollback, Size};
use crate::threads::{
    Decision, Page, QueueEdit, TerminalInput, ThreadId, ThreadSummary, ThreadView,
};
use crate::{Core, Error, Result};

macro_rules! commands {
    ($($name:ident($($arg:ident: $type:ty),*) -> $reply:ty;)*) => {
        /// Runs the command `name`. `args` is an object with a member for each argument.
        pub async fn dispatch(core: &Core, name: &str, args: Value) -> Result<String> {
            match name {
                $(stringify!($name) => {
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
            let mut client = typescript::Client::new();
            $(
                let args = vec![$(client.argument::<$type>(stringify!($arg))),*];
                client.command::<$reply>(stringify!($name), &args);
            )*
            client.finish()
        }
    };
}

commands! {
    // workspace.rs
    workspace() -> Workspace;
    open_project(path: OsPath) -> ();
    relocate_project(project: ProjectId, path: OsPath) -> ();
    dismiss_warning(id: u32) -> ();
    reopen_warned(id: u32) -> ();

    // tabs.rs
    new_chat(project: ProjectId, agent: Option<String>) -> ThreadId;
    chat_for(project: ProjectId) -> ThreadId;
    select_thread(thread: ThreadId) -> ();
    watch_thread(thread: Option<ThreadId>) -> ();
    move_tab(thread: ThreadId, to: usize) -> ();
    is_busy(thread: ThreadId) -> bool;
    is_saved(thread: ThreadId) -> bool;
    close_tab(thread: ThreadId) -> ();
    reopen_tab() -> ();

    // threads.rs
    all_threads() -> Vec<ThreadSummary>;
    find_messages(query: String, extent: Option<Extent>) -> FoundMessages;
    rename_thread(thread: ThreadId, title: String) -> ();
    archive_thread(thread: ThreadId, archived: bool) -> ();
    plan_deletion(threads: Vec<ThreadId>) -> DeletionPlan;
    delete_threads(threads: Vec<ThreadId>) -> ();
    export_thread(thread: ThreadId, format: Format, folder: OsPath) -> OsPath;

    // terminal.rs
    new_terminal(project: ProjectId, agent: Option<String>) -> ThreadId;
    follow_terminal(thread: ThreadId, start: Option<Size>) -> Option<Scrollback>;
    feed_terminal(thread: ThreadId, input: TerminalInput) -> ();
    continue_in_terminal(thread: ThreadId) -> ();
    continue_in_chat(thread: ThreadId) -> ();

    // picker.rs
    picker_list(path: Option<OsPath>, filter: String) -> PickerListing;
    picker_resolve(typed: String) -> OsPath;
    picker_create(parent: OsPath, name: String) -> OsPath;

    // tree.rs
    list_folder(project: ProjectId, folder: ProjectPath) -> Listing;
    expanded_folders(project: ProjectId) -> Vec<ProjectPath>;
    set_expanded(project: ProjectId, folder: ProjectPath, expanded: bool) -> ();
    watch_folders(project: ProjectId, folders: Vec<ProjectPath>) -> ();
    git_status(project: ProjectId) -> Option<GitStatus>;
    locate(project: ProjectId, path: OsPath) -> Located;

    // entries.rs
    create_entry(project: ProjectId, folder: ProjectPath, name: String, kind: EntryKind) -> ProjectPath;
    rename_entry(project: ProjectId, path: ProjectPath, name: String) -> ProjectPath;
    move_entries(project: ProjectId, paths: Vec<ProjectPath>, folder: ProjectPath) -> ();
    trash_entries(project: ProjectId, paths: Vec<ProjectPath>) -> ();
    copy_in(project: ProjectId, sources: Vec<OsPath>, folder: ProjectPath) -> Vec<OsPath>;
    download(project: ProjectId, paths: Vec<ProjectPath>, folder: OsPath) -> Vec<OsPath>;
    cancel_copying() -> ();
    reveal(project: ProjectId, path: ProjectPath) -> ();
    open_in_default_app(project: ProjectId, path: ProjectPath) -> ();
    open_in_editor(project: ProjectId, path: ProjectPath, line: Option<u32>) -> ();

    // search.rs
    index_paths(project: ProjectId) -> ();
    find_paths(project: ProjectId, query: String) -> FoundPaths;
    search_contents(project: ProjectId, search: u32, query: String, regex: bool) -> ();
    search_files(project: ProjectId, query: String, regex: bool, paths: Vec<ProjectPath>) -> Vec<FileMatches>;
    cancel_search() -> ();

    // viewer.rs
    file_tabs(project: ProjectId) -> FileTabs;
    open_file(project: ProjectId, path: ProjectPath, keep: bool) -> FileTabs;
    close_file(project: ProjectId, path: ProjectPath) -> FileTabs;
    read_file(project: ProjectId, path: ProjectPath, known: Option<String>) -> Option<DiskFile>;
    save_file(project: ProjectId, path: ProjectPath, edits: Edits, replacing: String) -> DiskFile;
    kept_edits(project: ProjectId, path: ProjectPath) -> Option<Edits>;
    keep_edits(project: ProjectId, path: ProjectPath, edits: Option<Edits>) -> ();

    // chat.rs
    view_thread(thread: ThreadId) -> ThreadView;
    earlier_entries(thread: ThreadId, before: u32) -> Page;
    set_draft(thread: ThreadId, text: String) -> ();
    begin_rewording(thread: ThreadId, position: u32) -> ();
    set_rewording(thread: ThreadId, position: u32, text: Option<String>) -> ();
    card_draft(thread: ThreadId, position: u32) -> Answers;
    set_card_draft(thread: ThreadId, position: u32, fields: Answers) -> ();
    earlier_messages(thread: ThreadId) -> Vec<String>;
    wake(thread: ThreadId) -> ();
    recheck(thread: ThreadId) -> ();
    choose_agent(thread: ThreadId, agent: String) -> ();
    choose_mode(thread: ThreadId, mode: String) -> ();
    choose(thread: ThreadId, choice: String, value: String) -> ();
    continue_with(thread: ThreadId, agent: String) -> ThreadId;
    agent_log(thread: ThreadId, after: u32) -> Vec<LogLine>;
    send(thread: ThreadId, text: String, view: Option<Vec<Pair>>) -> ();
    resend(thread: ThreadId, position: u32, text: String, view: Option<Vec<Pair>>) -> ();
    edit_queued(thread: ThreadId, id: String, edit: QueueEdit) -> ();
    resume_queue(thread: ThreadId) -> ();
    retry(thread: ThreadId) -> ();
    carry_on(thread: ThreadId) -> ();
    stop(thread: ThreadId) -> ();
    answer_question(thread: ThreadId, position: u32, answers: Option<Answers>) -> ();

    // review.rs
    records(thread: ThreadId) -> Vec<RecordSummary>;
    changed_files(scope: Scope) -> ChangeList;
    open_diff(scope: Scope, path: ProjectPath, layout: Layout) -> OpenDiff;
    diff_rows(diff: String, layout: Layout, page: usize) -> Vec<DiffRow>;
    revert(scope: Scope, diff: String, hunk: Option<usize>) -> RecordId;
    plan_undo(project: ProjectId, records: Vec<RecordId>) -> UndoPlan;
    undo(project: ProjectId, thread: Option<ThreadId>, records: Vec<RecordId>, picks: Vec<Pick>) -> usize;
    comment(thread: ThreadId, comment: Comment) -> ();

    // git.rs
    repository(project: ProjectId) -> Option<Repository>;
    worktrees(project: ProjectId) -> Vec<Worktree>;
    commit_plan(project: ProjectId) -> CommitPlan;
    commit(project: ProjectId, job: u32, paths: Vec<ProjectPath>, message: String) -> ();
    add_worktree(project: ProjectId, job: u32, new: NewWorktree, thread: Option<ThreadId>) -> ();
    merge_worktree(project: ProjectId, job: u32) -> Merged;
    publish_worktree(project: ProjectId, job: u32, pull_request: bool) -> ();
    worktree_losses(project: ProjectId) -> Losses;
    remove_worktree(project: ProjectId, job: u32, version: String) -> ();
    cancel_git() -> ();

    // guard.rs
    answer(thread: ThreadId, position: u32, decision: Decision) -> ();
    see_card(thread: ThreadId, position: u32) -> u32;
    waiting_cards() -> Vec<StoredCard>;
    settled_cards(before: Option<i64>, with_passed: bool) -> Vec<StoredCard>;
    grants() -> Vec<Grant>;
    revoke(grant: i64) -> ();
    set_guard_mode(project: ProjectId, mode: GuardMode) -> ();
    accept_rules(project: ProjectId, version: String) -> ();
    reread_rules() -> ();
    set_environment(thread: ThreadId, environment: Option<String>) -> ();
    set_context(thread: ThreadId, parts: BTreeMap<String, String>) -> ();
    dismiss_left_out(thread: ThreadId) -> ();
    follow_link(link: String) -> ();
    answer_link(folder: OsPath, open: bool) -> ();

    // context.rs
    add_to_context(project: ProjectId, path: ProjectPath, kind: EntryKind) -> ();
    remove_chip(thread: ThreadId, path: ProjectPath) -> ();
    pin_chip(thread: ThreadId, path: ProjectPath, pinned: bool) -> ();
    missing_paths(project: ProjectId, paths: Vec<ProjectPath>) -> Vec<ProjectPath>;
    check_attachment(name: String, size: u64) -> ();
    attach(thread: ThreadId, name: String, base64: String) -> ();
    attach_file(thread: ThreadId, path: OsPath) -> ();
    detach(thread: ThreadId, id: AttachmentId) -> ();
    attachment_bytes(id: AttachmentId) -> String;
    preview(thread: ThreadId, text: String, view: Option<Vec<Pair>>) -> Hidden;
    preview_queued(thread: ThreadId, id: String) -> Hidden;

    // agents.rs
    survey_agents(afresh: bool) -> Survey;
    agent_standings() -> BTreeMap<String, Standing>;
    check_agent(agent: String) -> ();
    install_agent(agent: String) -> bool;
    roll_back_agent(agent: String) -> ();
    remove_agent_copy(agent: String) -> ();
    sign_in(project: ProjectId, agent: String, method: String, key: Option<String>) -> ();
    cancel_agent_work(agent: String) -> ();
    add_agent(agent: NewAgent) -> String;
    untrusted(project: ProjectId) -> Vec<Finding>;
    trust(project: ProjectId, findings: Vec<String>) -> ();
    importable(project: ProjectId, agent: String) -> Vec<Listed>;
    import(project: ProjectId, agent: String, session: Listed) -> ThreadId;

    // models.rs
    models() -> Models;
    check_model(model: String) -> ();
    local_models() -> Vec<LocalModels>;
    offered_models(draft: ModelDraft) -> Vec<String>;
    add_model(draft: ModelDraft) -> String;
    set_model_key(model: String, key: String) -> ();
    remove_model(model: String) -> ();
    check_servers() -> Vec<ServerStatus>;
    chat_tools(thread: ThreadId) -> ChatTools;

    // settings.rs
    settings() -> SettingsForm;
    change_settings(changes: Vec<SettingAt>) -> ();
    edit_settings() -> ();

    // help.rs
    about() -> About;
    add_command() -> on_path::AddedCommand;

    // system.rs
    choose_folder() -> Option<OsPath>;
    open_link(address: String) -> ();
    preferences() -> Preferences;
    set_preferences(preferences: Preferences) -> ();
    locale(chosen: Option<Language>) -> Locale;
    set_menus(menus: Vec<Menu>) -> ();
    raise(window: Window) -> ();
    relay(message: String) -> ();
    keep_open() -> ();
    quit() -> ();
}

fn bad_request(cause: impl ToString) -> Error {
    Error::BadRequest { cause: cause.to_string() }
}
