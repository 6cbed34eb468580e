//! The one table of what the UI can ask for. The shell's handler, the test host and the
//! TypeScript client all come from it. These commands are internal, and change without notice.
//!
//! Each row names a method of `Core`, in the file of its group.

mod chat;
mod files;
mod system;
mod typescript;
mod workspace;

use serde::Deserialize;
use serde_json::Value;
pub use workspace::Workspace;

use crate::agents::Survey;
use crate::desktop::Preferences;
use crate::files::picker::PickerListing;
use crate::files::{DirEntry, EntryKind, OsPath, ProjectPath};
use crate::projects::ProjectId;
use crate::threads::{Page, ThreadId, ThreadSummary, ThreadView};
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
    project_threads(project: ProjectId) -> Vec<ThreadSummary>;
    new_chat(project: ProjectId, agent: Option<String>) -> ThreadId;
    select_thread(thread: ThreadId) -> ();
    close_tab(thread: ThreadId) -> ();

    // files.rs
    list_folder(project: ProjectId, folder: ProjectPath) -> Vec<DirEntry>;
    picker_list(path: Option<OsPath>, filter: String) -> PickerListing;
    picker_resolve(typed: String) -> OsPath;
    picker_create(parent: OsPath, name: String) -> OsPath;

    // chat.rs
    view_thread(thread: ThreadId) -> ThreadView;
    earlier_entries(thread: ThreadId, before: u32) -> Page;
    set_draft(thread: ThreadId, text: String) -> ();
    add_to_context(project: ProjectId, path: ProjectPath, kind: EntryKind) -> ();
    remove_chip(thread: ThreadId, path: ProjectPath) -> ();
    pin_chip(thread: ThreadId, path: ProjectPath, pinned: bool) -> ();
    choose_agent(thread: ThreadId, agent: String) -> ();
    choose_mode(thread: ThreadId, mode: String) -> ();
    send(thread: ThreadId, text: String) -> ();
    retry(thread: ThreadId) -> ();
    stop(thread: ThreadId) -> ();
    answer(thread: ThreadId, position: u32, allow: bool) -> ();

    // system.rs
    survey_agents(afresh: bool) -> Survey;
    choose_folder() -> Option<OsPath>;
    open_link(address: String) -> ();
    preferences() -> Preferences;
    set_preferences(preferences: Preferences) -> ();
    quit() -> ();
}

fn bad_request(cause: impl ToString) -> Error {
    Error::BadRequest { cause: cause.to_string() }
}
