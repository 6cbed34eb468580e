//! The format versions of the database, and the migrations that lead from each to the next.

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite_migration::{M, Migrations};

/// One migration for each format version. The statements of a released one are never changed.
const MIGRATIONS: &[M<'static>] = &[
    M::up(include_str!("migrations/1-initial.sql")),
    M::up(include_str!("migrations/2-trust-and-guardrails.sql")),
    M::up(include_str!("migrations/3-review-and-worktrees.sql")),
    M::up(include_str!("migrations/4-deletion-search-and-drafts.sql")),
    M::up(concat!(
        include_str!("migrations/5-clients.sql"),
        include_str!("migrations/5-turns.sql")
    )),
    M::up(include_str!("migrations/6-sandbox.sql")),
];
/// The format version that this release writes.
pub(crate) const FORMAT: usize = MIGRATIONS.len();

pub(crate) fn migrate_to_latest(db: &mut Connection) -> rusqlite_migration::Result<()> {
    Migrations::from_slice(MIGRATIONS).to_latest(db)
}

/// Reads the format version. Afterwards closing the connection leaves the file untouched, until
/// `set_checkpoint_on_close` says otherwise.
pub fn format_version(db: &Connection) -> rusqlite::Result<usize> {
    set_checkpoint_on_close(db, false)?;
    Ok(db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize)
}

/// Sets whether closing the connection moves what the log holds into the database file.
pub fn set_checkpoint_on_close(db: &Connection, write: bool) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !write).map(drop)
}
