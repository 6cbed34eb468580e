//! Paths that keep the system's own value on their way through JSON and SQLite.

mod absolute;
mod encoding;
mod os_path;
mod project_path;

pub use absolute::{from_typed, is_absolute};
pub use os_path::OsPath;
pub use project_path::{EntryKind, ProjectPath, typed_name};
