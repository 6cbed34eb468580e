//! The `attachments` table: the bytes of what was attached, as they were at that moment.

use rusqlite::Connection;
use sightline_model::{AttachmentId, Result, ThreadId};

pub fn put(db: &Connection, thread: &ThreadId, id: &AttachmentId, bytes: &[u8]) -> Result<()> {
    db.execute("INSERT INTO attachments VALUES (?1, ?2, ?3)", (&id.0, &thread.0, bytes))?;
    Ok(())
}

pub fn get(db: &Connection, id: &AttachmentId) -> Result<Vec<u8>> {
    Ok(db.query_row("SELECT bytes FROM attachments WHERE id = ?1", [&id.0], |row| row.get(0))?)
}

pub fn delete(db: &Connection, id: &AttachmentId) -> Result<()> {
    db.execute("DELETE FROM attachments WHERE id = ?1", [&id.0])?;
    Ok(())
}
