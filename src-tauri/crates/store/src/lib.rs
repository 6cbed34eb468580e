//! The SQLite database: its tables, migrations, backups and recovery.

pub mod attachments;
pub mod cards;
mod database;
pub mod deleted;
pub mod entries;
pub mod file_state;
pub mod guardrails;
pub mod opening;
pub mod projects;
mod readable;
pub mod recovery;
pub mod search;
pub mod sessions;
mod spares;
mod tab_identity;
pub mod tabs;
pub mod threads;
pub mod turns;
mod words;
pub mod worktrees;

pub use cards::{PAGE, StoredCard};
pub use database::{Store, from_json, read, to_json};
pub use deleted::{DeletedSession, DeletedThread};
pub use search::{Extent, FoundMessage, FoundMessages, Hit};
pub use spares::{REMOVAL_LASTS, Spares};
