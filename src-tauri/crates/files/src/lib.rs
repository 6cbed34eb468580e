//! The user's folders and files: listing, reading, saving, searching and watching.

pub mod attributes;
pub mod copy;
mod data_folder;
pub mod document;
mod job;
pub mod listing;
pub mod operations;
mod order;
mod path_index;
mod path_query;
pub mod picker;
mod reachable;
pub mod remote;
pub mod save;
pub mod search;
mod text;
pub mod unsaved;
mod walk;
mod watch;

pub use data_folder::{DataFolder, FileId};
pub use document::{Content, DiskFile, Edits, FileTab, FileTabs};
pub use job::Job;
pub use listing::{Listing, Located};
pub use operations::{Move, outermost};
pub use path_index::{FoundPaths, PathIndex};
pub use picker::PickerListing;
pub use reachable::check_folder;
pub use search::{FileMatches, MAX_LINE_BYTES};
pub use walk::{top_of, walk};
pub use watch::{NewWatcher, Watch, system_watcher};
