//! The user's folders and files.

mod absolute;
pub(crate) mod attributes;
pub(crate) mod copy;
pub(crate) mod document;
pub(crate) mod git;
mod job;
pub(crate) mod listing;
pub(crate) mod operations;
mod order;
pub(crate) mod other_apps;
mod path;
mod path_index;
mod path_query;
pub mod picker;
pub(crate) mod remote;
pub(crate) mod save;
pub(crate) mod search;
mod text;
pub(crate) mod unsaved;
pub(crate) mod walk;
mod watch;

pub(crate) use absolute::from_typed;
pub use document::{Content, DiskFile, Edits, FileTab, FileTabs};
pub use git::{GitMark, GitStatus};
pub(crate) use job::Job;
pub use listing::{EntryKind, Listing, Located};
pub use path::{OsPath, ProjectPath};
pub(crate) use path_index::PathIndex;
pub use path_index::{FoundPath, FoundPaths};
pub use search::{FileMatches, LineMatch};
pub(crate) use watch::Watch;
pub use watch::{NewWatcher, system_watcher};
