//! The user's folders and files.

mod absolute;
mod listing;
mod order;
mod path;
pub mod picker;

pub(crate) use absolute::from_typed;
pub use listing::{DirEntry, EntryKind, list};
pub use path::{OsPath, ProjectPath};
