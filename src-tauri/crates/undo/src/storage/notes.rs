//! The `note` column of `records`: an outbox for what an agent must be told about an undo.
//!
//! A note is written in the undo's own transaction, and cleared once its thread has stored it in
//! the main database.

use rusqlite::Connection;
use sightline_model::{ChangeRecordId, Result, ThreadId};

/// Text for an agent, to be sent with the next message of its thread.
pub struct UndoNote {
    pub record: ChangeRecordId,
    pub thread: ThreadId,
    pub text: String,
}

pub fn set(db: &Connection, record: ChangeRecordId, text: Option<&str>) -> Result<()> {
    db.execute("UPDATE records SET note = ?2 WHERE id = ?1", (record.0, text))?;
    Ok(())
}

pub fn pending(db: &Connection) -> Result<Vec<UndoNote>> {
    let sql = "SELECT id, thread, note FROM records WHERE note NOT NULL AND thread NOT NULL";
    let mut query = db.prepare_cached(sql)?;
    let notes = query.query_map([], |row| {
        Ok(UndoNote {
            record: ChangeRecordId(row.get(0)?),
            thread: ThreadId(row.get(1)?),
            text: row.get(2)?,
        })
    })?;
    Ok(notes.collect::<Result<_, _>>()?)
}

pub fn clear(db: &Connection, record: ChangeRecordId) -> Result<()> {
    db.execute("UPDATE records SET note = NULL WHERE id = ?1", [record.0])?;
    Ok(())
}
