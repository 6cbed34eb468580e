//! The `entries` table: what the transcripts hold.

use rusqlite::Connection;
use sightline_model::{Entry, Result, ThreadId, TranscriptPage};

use crate::cards;
use crate::format::{decode, encode};

/// Writes the entry at `position`, and keeps the `cards` table in step with it.
pub fn put(db: &Connection, thread: &ThreadId, position: u32, entry: &Entry) -> Result<()> {
    db.prepare_cached(
        "INSERT INTO entries (thread_id, position, body) VALUES (?1, ?2, ?3)
         ON CONFLICT (thread_id, position) DO UPDATE SET body = excluded.body",
    )?
    .execute((&thread.0, position, encode(entry)?))?;
    if let Some(state) = entry.card_state() {
        cards::put(db, thread, position, state)?;
    }
    Ok(())
}

/// Keeps the first `length` entries.
pub fn truncate(db: &Connection, thread: &ThreadId, length: u32) -> Result<()> {
    db.prepare_cached("DELETE FROM entries WHERE thread_id = ?1 AND position >= ?2")?
        .execute((&thread.0, length))?;
    Ok(())
}

/// Returns the last `count` entries before position `end`.
pub fn page(db: &Connection, thread: &ThreadId, end: u32, count: u32) -> Result<TranscriptPage> {
    let mut query = db.prepare_cached(
        "SELECT position, body FROM entries WHERE thread_id = ?1 AND position < ?2
         ORDER BY position DESC LIMIT ?3",
    )?;
    let mut rows = query.query((&thread.0, end, count))?;
    let mut page = TranscriptPage::default();
    while let Some(row) = rows.next()? {
        page.start = row.get("position")?;
        page.entries.push(decode(row, "body")?);
    }
    page.entries.reverse();
    Ok(page)
}

/// Returns the entries from the user's last message on, or from an earlier card that still waits.
pub fn last_turn(db: &Connection, thread: &ThreadId) -> Result<TranscriptPage> {
    let count = db.query_row(
        "SELECT count(*) FROM entries WHERE thread_id = ?1 AND position >= (
             SELECT min(position) FROM (
                 SELECT coalesce((SELECT position FROM entries WHERE thread_id = ?1 AND body ->> 'type' = 'user'
                                  ORDER BY position DESC LIMIT 1), 0) AS position
                 UNION ALL
                 SELECT position FROM cards CROSS JOIN entries ON id = entry_id
                 WHERE settled_at IS NULL AND thread_id = ?1))",
        [&thread.0],
        |row| row.get(0),
    )?;
    page(db, thread, u32::MAX, count)
}

/// Returns the texts of the user's last `count` messages, the latest first.
pub fn messages(db: &Connection, thread: &ThreadId, count: u32) -> Result<Vec<String>> {
    let mut query = db.prepare_cached(
        "SELECT body ->> 'text' FROM entries WHERE thread_id = ?1 AND body ->> 'type' = 'user'
         ORDER BY position DESC LIMIT ?2",
    )?;
    Ok(query.query_map((&thread.0, count), |row| row.get(0))?.collect::<Result<_, _>>()?)
}
