//! Paths that keep the system's own value on their way through JSON and SQLite.

mod absolute;
mod encoding;
mod os_path;
mod project_path;

pub use absolute::{is_absolute, parse_typed_path};
pub use os_path::OsPath;
pub use project_path::{EntryKind, ProjectPath, parse_typed_name};
