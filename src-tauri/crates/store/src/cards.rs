//! The `cards` table, which finds the approvals and questions among all entries.

use rusqlite::{Connection, Params};
use serde::Serialize;
use sightline_model::{CardState, Entry, Result, ThreadId, ThreadSummary};
use sightline_support::now;
use ts_rs::TS;

use crate::format::decode;
use crate::threads;

/// The number of settled cards on a page.
pub const CARDS_PER_PAGE: u32 = 50;

/// An approval or a question, with the thread that it belongs to.
#[derive(Debug, Clone, Serialize, TS)]
pub struct StoredCard {
    pub id: i64,
    pub thread: ThreadSummary,
    pub position: u32,
    pub entry: Entry,
    /// When the card was settled, or else when it was asked, in milliseconds since 1970.
    pub at: i64,
}

/// Records the state of a card whose entry has already been written.
pub(crate) fn put(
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

/// Returns the cards that wait for an answer, the oldest first.
pub fn waiting(db: &Connection) -> Result<Vec<StoredCard>> {
    list(db, "settled_at IS NULL ORDER BY asked_at, entry_id", [])
}

/// Returns a page of settled cards with ids below `before`, the latest first. The bulky parts of
/// their tool calls are left out.
pub fn settled(db: &Connection, before: Option<i64>, with_passed: bool) -> Result<Vec<StoredCard>> {
    let clauses =
        "settled_at NOT NULL AND entry_id < ?1 AND passed <= ?2 ORDER BY entry_id DESC LIMIT ?3";
    let mut cards = list(db, clauses, (before.unwrap_or(i64::MAX), with_passed, CARDS_PER_PAGE))?;
    for card in &mut cards {
        if let Entry::Tool { call } = &mut card.entry {
            call.output = String::new();
            call.input = None;
            call.diffs = Vec::new();
        }
    }
    Ok(cards)
}

fn list(db: &Connection, clauses: &str, params: impl Params) -> Result<Vec<StoredCard>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT entries.*, coalesce(settled_at, asked_at) AS at
         FROM cards JOIN entries ON entries.id = entry_id WHERE {clauses}"
    ))?;
    let mut rows = query.query(params)?;
    let mut cards = Vec::new();
    while let Some(row) = rows.next()? {
        // A damaged entry is reported in its own chat, and must not hide the other chats' cards.
        let Ok(entry) = decode(row, "body") else {
            tracing::warn!(entry = row.get::<_, i64>("id")?, "a card's entry can't be read");
            continue;
        };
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
