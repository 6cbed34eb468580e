//! Full-text search over the user's messages and the agents' replies, never the hidden block.

use std::collections::{BTreeMap, HashMap};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use sightline_model::{Error, Result, ThreadId, ThreadSummary};
use ts_rs::TS;

use crate::plain_text::PlainText;
use crate::threads;
use crate::words::{self, Excerpt, Term};

/// How many threads a search returns until the user asks for more.
const FIRST_THREADS: usize = 20;
/// How many messages of each thread a search returns until the user asks for more.
const FIRST_MESSAGES: usize = 3;
const MAX_QUERY_CHARACTERS: usize = 500;
/// Indexing this many entries doesn't hold up the other work on the database for long.
const BATCH_ENTRIES: usize = 500;

/// How many results a search returns, once the user has asked for more than the first ones.
#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct SearchLimits {
    pub threads: usize,
    /// A number of messages, by their thread's id.
    pub messages: BTreeMap<String, usize>,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct FoundMessages {
    /// One hit for each thread, starting with the thread that changed last.
    pub hits: Vec<ThreadHit>,
    /// Whether more threads match.
    pub truncated: bool,
}

/// A thread that matches a search.
#[derive(Debug, Clone, Serialize, TS)]
pub struct ThreadHit {
    pub thread: ThreadSummary,
    /// The latest matching messages, the latest first. There are none if only the title matches.
    pub messages: Vec<FoundMessage>,
    /// How many of the thread's messages match in all.
    pub count: usize,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct FoundMessage {
    pub position: u32,
    /// The text before the match, the match, and the text after it, on one line.
    pub excerpt: Excerpt,
}

/// Indexes a batch of changed entries, and returns whether older ones are left, as after a
/// migration.
///
/// Callers wait until a turn has ended or someone searches, so that a growing reply is read only
/// once.
pub fn index(db: &Connection) -> Result<bool> {
    let mut changed = db.prepare_cached(
        "SELECT id, thread_id, position, iif(json_valid(body), body ->> 'type') AS kind,
                iif(json_valid(body), body ->> 'text') AS text
         FROM (SELECT entry_id FROM unindexed ORDER BY entry_id DESC LIMIT ?1)
         CROSS JOIN entries ON id = entry_id ORDER BY id",
    )?;
    let mut rows = changed.query([BATCH_ENTRIES as i64])?;
    let mut done: Vec<i64> = Vec::new();
    while let Some(row) = rows.next()? {
        let number = number_of(db, &row.get::<_, String>("thread_id")?)?;
        let rowid = (number << 32) + row.get::<_, i64>("position")?;
        match read_plain_text(row)? {
            Some(PlainText { text, addresses }) => db
                .prepare_cached("INSERT OR REPLACE INTO words (rowid, text) VALUES (?1, ?2)")?
                .execute((rowid, words::indexed(&format!("{text} {addresses}"))))?,
            // The entry may have replaced a message that was indexed.
            None => db.prepare_cached("DELETE FROM words WHERE rowid = ?1")?.execute([rowid])?,
        };
        done.push(row.get("id")?);
    }
    if let Some(first) = done.first() {
        db.prepare_cached("DELETE FROM unindexed WHERE entry_id >= ?1")?.execute([first])?;
    }
    Ok(done.len() == BATCH_ENTRIES)
}

/// Returns the thread's number, which is the upper half of its entries' rowids in `words`.
fn number_of(db: &Connection, thread: &str) -> Result<i64> {
    db.prepare_cached("INSERT OR IGNORE INTO thread_numbers (thread_id) VALUES (?1)")?
        .execute([thread])?;
    let mut query = db.prepare_cached("SELECT number FROM thread_numbers WHERE thread_id = ?1")?;
    Ok(query.query_row([thread], |row| row.get(0))?)
}

fn read_plain_text(row: &rusqlite::Row<'_>) -> rusqlite::Result<Option<PlainText>> {
    let text = |column: &str| row.get::<_, Option<String>>(column).map(Option::unwrap_or_default);
    Ok(PlainText::from_entry(&text("kind")?, text("text")?))
}

/// Finds the threads whose title, or one of whose messages, has every word of `query`.
#[tracing::instrument(skip_all)]
pub fn find(db: &Connection, query: &str, limits: &SearchLimits) -> Result<FoundMessages> {
    if query.chars().nth(MAX_QUERY_CHARACTERS).is_some() {
        return Err(Error::QueryTooLong { limit: MAX_QUERY_CHARACTERS });
    }
    let terms: Vec<_> = query.split_whitespace().filter_map(Term::new).collect();
    let mut found = FoundMessages::default();
    let Some(first) = terms.first() else { return Ok(found) };
    while index(db)? {}

    let matching = matching_positions(db, &terms)?;
    let mut listed = db.prepare_cached(
        "SELECT id, title, number FROM threads LEFT JOIN thread_numbers ON thread_id = id
         ORDER BY updated_at DESC, threads.rowid DESC",
    )?;
    let mut rows = listed.query([])?;
    while let Some(row) = rows.next()? {
        let number: Option<i64> = row.get("number")?;
        let positions =
            number.and_then(|number| matching.get(&number)).map_or(&[][..], Vec::as_slice);
        let title = row.get::<_, Option<String>>("title")?.unwrap_or_default();
        if positions.is_empty() && !terms.iter().all(|term| term.is_in(&title)) {
            continue;
        }
        if found.hits.len() == limits.threads.max(FIRST_THREADS) {
            found.truncated = true;
            break;
        }
        let id = ThreadId(row.get("id")?);
        let wanted = limits.messages.get(&id.0).copied().unwrap_or(FIRST_MESSAGES);
        let latest = positions.iter().rev().take(wanted);
        found.hits.push(ThreadHit {
            messages: latest
                .map(|&position| quote(db, &id, position, first))
                .collect::<Result<_>>()?,
            count: positions.len(),
            thread: threads::summary(db, &id)?,
        });
    }
    Ok(found)
}

/// Returns the positions of the messages that have every term, in order, by their thread's number.
fn matching_positions(db: &Connection, terms: &[Term]) -> Result<HashMap<i64, Vec<u32>>> {
    let phrases: Vec<_> = terms.iter().map(Term::phrase).collect();
    let mut query =
        db.prepare_cached("SELECT rowid FROM words WHERE words MATCH ?1 ORDER BY rowid")?;
    let rowids: Vec<i64> =
        query.query_map([phrases.join(" ")], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let mut matching = HashMap::new();
    for of_thread in rowids.chunk_by(|one, next| one >> 32 == next >> 32) {
        let positions = of_thread.iter().map(|&rowid| rowid as u32).collect();
        matching.insert(of_thread[0] >> 32, positions);
    }
    Ok(matching)
}

fn quote(db: &Connection, thread: &ThreadId, position: u32, term: &Term) -> Result<FoundMessage> {
    let mut query = db.prepare_cached(
        "SELECT body ->> 'type' AS kind, body ->> 'text' AS text FROM entries
         WHERE thread_id = ?1 AND position = ?2",
    )?;
    let PlainText { text, addresses } =
        query.query_row((&thread.0, position), read_plain_text)?.unwrap_or_default();
    let excerpt = term.excerpt(&text).or_else(|| term.excerpt(&addresses));
    Ok(FoundMessage { position, excerpt: excerpt.unwrap_or_else(|| words::beginning(&text)) })
}
