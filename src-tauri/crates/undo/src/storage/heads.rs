//! The `heads` table: the latest snapshot of each project folder.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension};
use sightline_diff::BlobId;
use sightline_model::Result;

use crate::storage::records::root_key;

/// An SQL condition on a row of `heads`: no record is open in its folder.
pub const IS_IDLE: &str = "root NOT IN (SELECT root FROM records WHERE ended IS NULL)";

/// The tree of the folder's latest snapshot, and the tick at which its scan started.
pub fn get(db: &Connection, root: &Path) -> Result<Option<(BlobId, i64)>> {
    let mut query = db.prepare_cached("SELECT tree, used_at FROM heads WHERE root = ?1")?;
    Ok(query
        .query_row([root_key(root)], |row| Ok((BlobId(row.get(0)?), row.get(1)?)))
        .optional()?)
}

pub fn set(db: &Connection, root: &Path, tree: BlobId, start_tick: i64) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO heads VALUES (?1, ?2, ?3)";
    db.prepare_cached(sql)?.execute((root_key(root), tree.0, start_tick))?;
    Ok(())
}
