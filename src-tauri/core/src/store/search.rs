//! Full-text search over the user's messages and the agents' replies, never the hidden block.

use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use super::threads;
use super::words::{excerpt, inner_words, phrase, place_of, spaced};
use crate::threads::{ThreadId, ThreadSummary};
use crate::{Error, Result};

const PAGE_HITS: usize = 30;
const TITLE_HITS: usize = 10;
const MAX_QUERY_CHARACTERS: usize = 500;

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct FoundMessages {
    /// The latest first.
    pub hits: Vec<Hit>,
    /// What to ask for the next page with, if there is one.
    pub next: Option<i64>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Hit {
    pub thread: ThreadSummary,
    /// `None` where the title matches.
    pub position: Option<u32>,
    /// The text before the match, the match, and the text after it, on one line.
    pub excerpt: (String, String, String),
}

/// Waits until a turn has ended or someone searches, so that a growing reply is read only once.
pub fn index(db: &Connection) -> Result<()> {
    let mut changed = db.prepare_cached(
        "SELECT id, body ->> 'text' FROM unindexed CROSS JOIN entries ON id = entry_id
         WHERE json_valid(body) AND body ->> 'type' IN ('user', 'reply')",
    )?;
    let mut put =
        db.prepare_cached("INSERT OR REPLACE INTO words (rowid, text) VALUES (?1, ?2)")?;
    let mut rows = changed.query([])?;
    while let Some(row) = rows.next()? {
        let text = spaced(&row.get::<_, Option<String>>(1)?.unwrap_or_default());
        put.execute((row.get::<_, i64>(0)?, format!("{text} {}", inner_words(&text).join(" "))))?;
    }
    db.prepare_cached("DELETE FROM unindexed WHERE entry_id NOT NULL")?.execute([])?;
    Ok(())
}

/// The messages that have every word of `query`, after the threads whose title has.
pub fn find(db: &Connection, query: &str, next: Option<i64>) -> Result<FoundMessages> {
    if query.chars().nth(MAX_QUERY_CHARACTERS).is_some() {
        return Err(Error::QueryTooLong { limit: MAX_QUERY_CHARACTERS });
    }
    let words = query.split_whitespace().map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let mut found = FoundMessages::default();
    let Some(first) = words.first() else { return Ok(found) };
    index(db)?;

    let mut matching = db.prepare_cached(
        "SELECT id, thread_id, position, body ->> 'text' FROM words CROSS JOIN entries ON id = words.rowid
         WHERE words MATCH ?1 AND words.rowid <= ?2 ORDER BY words.rowid DESC",
    )?;
    let phrases: Vec<_> = words.iter().map(|word| phrase(word)).collect();
    let mut rows = matching.query((phrases.join(" "), next.unwrap_or(i64::MAX)))?;
    while let Some(row) = rows.next()? {
        if found.hits.len() == PAGE_HITS {
            found.next = row.get(0)?;
            break;
        }
        found.hits.push(Hit {
            thread: threads::summary(db, &ThreadId(row.get(1)?))?,
            position: row.get(2)?,
            excerpt: excerpt(&row.get::<_, String>(3)?, first),
        });
    }
    if next.is_none() {
        found.hits.splice(..0, titled(db, &words, &found.hits)?);
    }
    Ok(found)
}

/// Most titles are the first message, so a thread among `hits` isn't given again.
fn titled(db: &Connection, words: &[&str], hits: &[Hit]) -> Result<Vec<Hit>> {
    let mut titles = db.prepare_cached(
        "SELECT id, title FROM threads WHERE title NOT NULL ORDER BY updated_at DESC",
    )?;
    let (mut rows, mut found) = (titles.query([])?, Vec::new());
    while let Some(row) = rows.next()?.filter(|_| found.len() < TITLE_HITS) {
        let (id, title): (_, String) = (ThreadId(row.get(0)?), row.get(1)?);
        if words.iter().all(|word| place_of(word, &title).is_some())
            && !hits.iter().any(|hit| hit.thread.id == id)
        {
            let (thread, excerpt) = (threads::summary(db, &id)?, excerpt(&title, words[0]));
            found.push(Hit { thread, position: None, excerpt });
        }
    }
    Ok(found)
}
