//! The SQLite database: its tables, migrations, backups and recovery.
//!
//! [`Store`] runs the work. Each public module has the queries of one table or one task, and
//! `format` has the types of the JSON columns.

pub mod attachments;
pub mod cards;
mod database;
pub mod deleted;
pub mod entries;
pub mod file_state;
mod format;
pub mod guardrails;
mod json;
pub mod opening;
mod plain_text;
pub mod projects;
pub mod recovery;
mod schema;
pub mod search;
pub mod sessions;
mod spares;
mod tab_identity;
pub mod tabs;
pub mod threads;
pub mod turns;
mod words;
pub mod worktrees;

pub use cards::{CARDS_PER_PAGE, StoredCard};
pub use database::{Store, read};
pub use deleted::{DeletedSession, DeletedThread};
pub use format::{Stored, decode, encode};
pub use json::{from_json, to_json};
pub use search::{FoundMessage, FoundMessages, SearchLimits, ThreadHit};
pub use spares::{REMOVAL_GRACE_PERIOD, SpareCopies};
