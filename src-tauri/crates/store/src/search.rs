//! Full-text search over the user's messages and the agents' replies, never the hidden block.

use std::collections::{BTreeMap, HashMap};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use sightline_model::{Error, Result, ThreadId, ThreadSummary};
use ts_rs::TS;

use crate::readable::Readable;
use crate::threads;
use crate::words::{self, Excerpt, Term};

const FIRST_THREADS: usize = 20;
const FIRST_MESSAGES: usize = 3;
const MAX_QUERY_CHARACTERS: usize = 500;
/// Indexing this many entries doesn't hold up the other work on the database for long.
const BATCH_ENTRIES: usize = 500;

/// How much of a search's findings to give, once the user has asked for more than at first.
#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct Extent {
    pub threads: usize,
    /// A number of messages, by their thread's id.
    pub messages: BTreeMap<String, usize>,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct FoundMessages {
    /// One for each thread, the one that changed last first.
    pub hits: Vec<Hit>,
    /// More threads match.
    pub truncated: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Hit {
    pub thread: ThreadSummary,
    /// Its latest matching messages, the latest first. It has none if only its title matches.
    pub messages: Vec<FoundMessage>,
    /// How many of its messages match in all.
    pub count: usize,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct FoundMessage {
    pub position: u32,
    /// The text before the match, the match, and the text after it, on one line.
    pub excerpt: Excerpt,
}

/// Indexes what has changed lately. It waits until a turn has ended or someone searches, so that a
/// growing reply is read only once. Says whether older entries are left, as after a migration.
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
        match readable(row)? {
            Some(Readable { text, addresses }) => db
                .prepare_cached("INSERT OR REPLACE INTO words (rowid, text) VALUES (?1, ?2)")?
                .execute((rowid, words::indexed(&format!("{text} {addresses}"))))?,
            // It may have taken the place of a message.
            None => db.prepare_cached("DELETE FROM words WHERE rowid = ?1")?.execute([rowid])?,
        };
        done.push(row.get("id")?);
    }
    if let Some(first) = done.first() {
        db.prepare_cached("DELETE FROM unindexed WHERE entry_id >= ?1")?.execute([first])?;
    }
    Ok(done.len() == BATCH_ENTRIES)
}

fn number_of(db: &Connection, thread: &str) -> Result<i64> {
    db.prepare_cached("INSERT OR IGNORE INTO thread_numbers (thread_id) VALUES (?1)")?
        .execute([thread])?;
    let mut query = db.prepare_cached("SELECT number FROM thread_numbers WHERE thread_id = ?1")?;
    Ok(query.query_row([thread], |row| row.get(0))?)
}

fn readable(row: &rusqlite::Row<'_>) -> rusqlite::Result<Option<Readable>> {
    let text = |column: &str| row.get::<_, Option<String>>(column).map(Option::unwrap_or_default);
    Ok(Readable::of(&text("kind")?, text("text")?))
}

/// The threads whose title, or one of whose messages, has every word of `query`.
pub fn find(db: &Connection, query: &str, extent: &Extent) -> Result<FoundMessages> {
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
        let positions = number.and_then(|it| matching.get(&it)).map_or(&[][..], Vec::as_slice);
        let title = row.get::<_, Option<String>>("title")?.unwrap_or_default();
        if positions.is_empty() && !terms.iter().all(|term| term.is_in(&title)) {
            continue;
        }
        if found.hits.len() == extent.threads.max(FIRST_THREADS) {
            found.truncated = true;
            break;
        }
        let id = ThreadId(row.get("id")?);
        let wanted = extent.messages.get(&id.0).copied().unwrap_or(FIRST_MESSAGES);
        let latest = positions.iter().rev().take(wanted);
        found.hits.push(Hit {
            messages: latest.map(|&it| quote(db, &id, it, first)).collect::<Result<_>>()?,
            count: positions.len(),
            thread: threads::summary(db, &id)?,
        });
    }
    Ok(found)
}

/// The positions of the messages that have every term, in order, by their thread's number.
fn matching_positions(db: &Connection, terms: &[Term]) -> Result<HashMap<i64, Vec<u32>>> {
    let phrases: Vec<_> = terms.iter().map(Term::phrase).collect();
    let mut query =
        db.prepare_cached("SELECT rowid FROM words WHERE words MATCH ?1 ORDER BY rowid")?;
    let rowids: Vec<i64> =
        query.query_map([phrases.join(" ")], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let threads = rowids.chunk_by(|one, next| one >> 32 == next >> 32);
    Ok(threads.map(|same| (same[0] >> 32, same.iter().map(|&it| it as u32).collect())).collect())
}

fn quote(db: &Connection, thread: &ThreadId, position: u32, term: &Term) -> Result<FoundMessage> {
    let mut query = db.prepare_cached(
        "SELECT body ->> 'type' AS kind, body ->> 'text' AS text FROM entries
         WHERE thread_id = ?1 AND position = ?2",
    )?;
    let Readable { text, addresses } =
        query.query_row((&thread.0, position), readable)?.unwrap_or_default();
    let excerpt = term.excerpt(&text).or_else(|| term.excerpt(&addresses));
    Ok(FoundMessage { position, excerpt: excerpt.unwrap_or_else(|| words::beginning(&text)) })
}
