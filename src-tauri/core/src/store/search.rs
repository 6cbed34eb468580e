//! Full-text search over the user's messages and the agents' replies, never the hidden block.
//!
//! A word is found by its beginning, and a name like `addToCart` by that of any part. In scripts that have no spaces between words, each character
//! is indexed as a word and a query is a phrase of them, so one of any length finds its text.

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use super::threads;
use crate::threads::{ThreadId, ThreadSummary};
use crate::{Error, Result};

const PAGE_HITS: usize = 30;
const TITLE_HITS: usize = 10;
/// What has more is no name, but something like Base64.
const MAX_HUMPS: usize = 8;
const MAX_QUERY_CHARACTERS: usize = 500;
const CHARACTERS_BEFORE: usize = 16;
const CHARACTERS_AFTER: usize = 120;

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

/// For `addToCart`: `ToCart` and `Cart`.
fn inner_words(text: &str) -> Vec<&str> {
    let mut inner = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        let pairs = word.chars().zip(word.char_indices().skip(1));
        let humps = pairs.filter(|&(before, (_, character))| is_hump(before, character));
        if humps.clone().nth(MAX_HUMPS).is_none() {
            inner.extend(humps.map(|(_, (at, _))| &word[at..]));
        }
    }
    inner
}

fn is_hump(before: char, character: char) -> bool {
    before.is_lowercase() && character.is_uppercase()
}

/// In quotes, so that nothing in it is read as the query language.
fn phrase(word: &str) -> String {
    let word = spaced(word);
    // A single letter begins too many words to be of use.
    let open_end = word.chars().rev().take(2).filter(|c| c.is_alphanumeric()).count() == 2;
    format!("\"{}\"{}", word.replace('"', " "), if open_end { "*" } else { "" })
}

fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for character in ComposingNormalizerBorrowed::new_nfkc().normalize(text).chars() {
        match character {
            '\0' => spaced.push(' '),
            _ if is_unspaced(character) => spaced.extend([' ', character, ' ']),
            _ => spaced.push(character),
        }
    }
    spaced
}

/// Thai, Lao, Myanmar, Khmer, the CJK scripts, and Hangul, whose words take their particles on.
fn is_unspaced(character: char) -> bool {
    matches!(character as u32,
        0xE00..=0xEFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x2E80..=0x9FFF | 0xAC00..=0xD7FF
        | 0xF900..=0xFAFF | 0x20000..=0x3FFFF)
}

/// The first place where `word` begins a word. A single letter must be the whole of one.
fn place_of(word: &str, text: &str) -> Option<usize> {
    let plain = DecomposingNormalizerBorrowed::new_nfkd();
    let fold = |character: char| match character {
        _ if character.is_ascii() => character.to_ascii_lowercase(),
        _ if is_unspaced(character) => character,
        _ => plain.normalize_iter(character.to_lowercase()).next().unwrap_or(character),
    };
    let word: Vec<char> = word.chars().map(fold).collect();
    let parts = |before: char, after: char| {
        [before, after].into_iter().any(|it| !it.is_alphanumeric() || is_unspaced(it))
            || is_hump(before, after)
    };
    let mut previous = ' ';
    let found = text.char_indices().find(|&(at, character)| {
        parts(std::mem::replace(&mut previous, character), character)
            && text[at..].chars().map(fold).take(word.len()).eq(word.iter().copied())
            && (word.len() > 1 || parts(character, text[at..].chars().nth(1).unwrap_or(' ')))
    });
    found.map(|(at, _)| at)
}

/// Around `word`, or else the text's start.
fn excerpt(text: &str, word: &str) -> (String, String, String) {
    let (start, length) = place_of(word, text).map_or((0, 0), |at| (at, word.chars().count()));
    let flat = |character: char| if character.is_whitespace() { ' ' } else { character };
    let before = match text[..start].char_indices().nth_back(CHARACTERS_BEFORE) {
        Some((at, _)) => format!("…{}", text[at..start].trim_start()),
        None => text[..start].to_owned(),
    };
    let mut rest = text[start..].chars().map(flat);
    let matched = rest.by_ref().take(length).collect();
    (before.chars().map(flat).collect(), matched, rest.take(CHARACTERS_AFTER).collect())
}
