//! The `cards` table, which finds the approvals and questions among all entries.

use rusqlite::{Connection, Params};
use serde::Serialize;
use sightline_model::{CardState, Entry, Result, ThreadId, ThreadSummary};
use sightline_support::now;
use ts_rs::TS;

use crate::database::from_json;
use crate::threads;

pub const PAGE: u32 = 50;

#[derive(Debug, Clone, Serialize, TS)]
pub struct StoredCard {
    pub id: i64,
    pub thread: ThreadSummary,
    pub position: u32,
    pub entry: Entry,
    /// When it was settled, or else asked, in milliseconds since 1970.
    pub at: i64,
}

/// After the entry has been put.
pub(crate) fn note(
    db: &Connection,
    thread: &ThreadId,
    position: u32,
    state: CardState,
) -> Result<()> {
    db.prepare_cached(
        "INSERT INTO cards SELECT id, ?3, iif(?4, NULL, ?3), ?5 FROM entries
         WHERE thread_id = ?1 AND position = ?2
         ON CONFLICT DO UPDATE SET settled_at = iif(?4, NULL, coalesce(settled_at, ?3)), passed = ?5",
    )?
    .execute((&thread.0, position, now(), state == CardState::Waiting, state == CardState::Passed))?;
    Ok(())
}

/// The oldest first.
pub fn waiting(db: &Connection) -> Result<Vec<StoredCard>> {
    list(db, "settled_at IS NULL ORDER BY asked_at, entry_id", [])
}

/// A page of those with an id below `before`, the latest first.
pub fn settled(db: &Connection, before: Option<i64>, with_passed: bool) -> Result<Vec<StoredCard>> {
    let clauses =
        "settled_at NOT NULL AND entry_id < ?1 AND passed <= ?2 ORDER BY entry_id DESC LIMIT ?3";
    let mut cards = list(db, clauses, (before.unwrap_or(i64::MAX), with_passed, PAGE))?;
    for card in &mut cards {
        if let Entry::Tool { call } = &mut card.entry {
            (call.output, call.input, call.diffs) = Default::default();
        }
    }
    Ok(cards)
}

fn list(db: &Connection, clauses: &str, params: impl Params) -> Result<Vec<StoredCard>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT entries.*, coalesce(settled_at, asked_at) AS at
         FROM cards JOIN entries ON entries.id = entry_id WHERE {clauses}"
    ))?;
    let (mut rows, mut cards) = (query.query(params)?, Vec::new());
    while let Some(row) = rows.next()? {
        // A damaged entry says so in its own chat, and must not hide the other chats' cards.
        let Ok(entry) = from_json(row, "body") else { continue };
        let thread = threads::summary(db, &ThreadId(row.get("thread_id")?))?;
        cards.push(StoredCard {
            id: row.get("id")?,
            position: row.get("position")?,
            at: row.get("at")?,
            thread,
            entry,
        });
    }
    Ok(cards)
}
