//! The user's folders and files: listing, reading, saving, searching and watching.

pub mod attributes;
mod availability;
pub mod copy;
mod data_folder;
pub mod document;
mod file_id;
pub mod listing;
mod natural_order;
pub mod operations;
mod path_index;
mod path_query;
pub mod picker;
mod regular_file;
pub mod remote;
mod repository;
pub mod save;
pub mod search;
mod tabs;
mod text;
pub mod unsaved;
mod version;
mod walk;
mod watch;

pub use availability::check_folder;
pub use data_folder::DataFolder;
pub use document::{Content, DiskFile, Edits};
pub use file_id::FileId;
pub use listing::{Listing, Located};
pub use operations::{Move, outermost};
pub use path_index::{FoundPaths, PathIndex};
pub use picker::PickerListing;
pub use repository::find_repository_root;
pub use search::{FileMatches, MAX_LINE_BYTES};
pub use tabs::{FileTab, FileTabs};
pub use walk::walk;
pub use watch::{FolderWatcher, WatcherFactory, system_watcher};
