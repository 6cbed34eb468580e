//! The `tabs` table: which threads are open, in which order, and which is in front.

use rusqlite::{Connection, OptionalExtension};

use crate::projects::ProjectId;
use crate::threads::{ThreadId, ThreadSummary};
use crate::{Error, Result};

/// Brings the thread's tab to the front, making one at the end if it has none.
pub fn select(db: &Connection, thread: &ThreadId) -> Result<()> {
    let changed = db.execute(
        "INSERT INTO tabs (thread_id, position, selection)
         SELECT id, (SELECT coalesce(max(position), 0) + 1 FROM tabs),
                    (SELECT coalesce(max(selection), 0) + 1 FROM tabs)
         FROM threads WHERE id = ?1
         ON CONFLICT (thread_id) DO UPDATE SET selection = excluded.selection",
        [&thread.0],
    )?;
    if changed == 0 { Err(Error::ThreadMissing) } else { Ok(()) }
}

/// Gives the thread a tab at the end, behind every tab that has been selected.
pub fn add_behind(db: &Connection, thread: &ThreadId) -> Result<()> {
    db.execute(
        "INSERT INTO tabs (thread_id, position, selection)
         VALUES (?1, (SELECT coalesce(max(position), 0) + 1 FROM tabs), 0)",
        [&thread.0],
    )?;
    Ok(())
}

/// The number of the front tab's selection, which is 0 if it was never selected.
pub fn selection(db: &Connection) -> Result<u32> {
    Ok(db.query_row("SELECT coalesce(max(selection), 0) FROM tabs", [], |row| row.get(0))?)
}

pub fn close(db: &Connection, thread: &ThreadId) -> Result<()> {
    db.execute("DELETE FROM tabs WHERE thread_id = ?1", [&thread.0])?;
    Ok(())
}

pub fn all(db: &Connection) -> Result<Vec<ThreadSummary>> {
    super::threads::summaries(db, "JOIN tabs ON thread_id = threads.id ORDER BY position", [])
}

/// The tab selected last: of one project, or of all.
pub fn last_selected(db: &Connection, project: Option<ProjectId>) -> Result<Option<ThreadId>> {
    let found = db.query_row(
        "SELECT thread_id FROM tabs JOIN threads ON threads.id = thread_id
         WHERE ?1 IS NULL OR project_id = ?1 ORDER BY selection DESC, position LIMIT 1",
        [project.map(|id| id.0)],
        |row| row.get(0).map(ThreadId),
    );
    Ok(found.optional()?)
}
