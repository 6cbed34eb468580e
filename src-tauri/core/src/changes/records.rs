//! The `records`, `sightings` and `heads` tables of `undo.db`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, Params, Row};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::authorship::Sighting;
use super::{Change, Id, Uncovered};
use crate::files::OsPath;
use crate::store::{from_json, to_json};
use crate::threads::ThreadId;
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct RecordId(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum RecordKind {
    Turn,
    Undo,
    /// Of an undo or a revert.
    Redo,
    /// Of a hunk or a file.
    Revert,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct RecordSummary {
    pub id: RecordId,
    pub kind: RecordKind,
    /// Of a turn's message in its transcript.
    pub position: Option<u32>,
    /// How many of its files are not undone, and how many are.
    pub standing: u32,
    pub undone: u32,
    pub reverses: Vec<RecordId>,
}

pub struct Record {
    pub summary: RecordSummary,
    pub thread: Option<ThreadId>,
    pub root: PathBuf,
    pub before: Option<Id>,
    pub began: i64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    pub changes: Vec<Change>,
    pub uncovered: Vec<Uncovered>,
}

pub fn spelled(root: &Path) -> String {
    OsPath(root.to_owned()).into()
}

/// It stays open until `close`.
pub fn open(
    db: &Connection,
    (id, kind): (RecordId, RecordKind),
    (thread, position): (Option<&ThreadId>, Option<u32>),
    root: &Path,
    reverses: &[RecordId],
) -> Result<()> {
    db.execute(
        "INSERT INTO records (id, began, kind, thread, position, root, reverses)
         VALUES (?1, ?1, ?2, ?3, ?4, ?5, ?6)",
        (
            id.0,
            to_json(&kind)?,
            thread.map(|it| &it.0),
            position,
            spelled(root),
            to_json(&reverses)?,
        ),
    )?;
    Ok(())
}

pub fn set_before(db: &Connection, id: RecordId, tree: Id, began: i64) -> Result<()> {
    db.execute("UPDATE records SET before = ?2, began = ?3 WHERE id = ?1", (id.0, tree.0, began))?;
    Ok(())
}

pub fn set_body(db: &Connection, id: RecordId, body: &Body) -> Result<()> {
    let count =
        |undone| body.changes.iter().filter(|it| !it.implied && it.undone == undone).count();
    db.execute(
        "UPDATE records SET body = ?2, standing = ?3, undone = ?4 WHERE id = ?1",
        (id.0, to_json(body)?, count(false) as i64, count(true) as i64),
    )?;
    Ok(())
}

pub fn close(db: &Connection, id: RecordId, ended: i64) -> Result<()> {
    db.execute("UPDATE records SET before = NULL, ended = ?2 WHERE id = ?1", (id.0, ended))?;
    let unneeded = "DELETE FROM sightings
                    WHERE NOT EXISTS (SELECT 1 FROM records WHERE ended IS NULL AND id < at)";
    db.execute(unneeded, [])?;
    Ok(())
}

pub fn delete(db: &Connection, id: RecordId) -> Result<()> {
    db.execute("DELETE FROM records WHERE id = ?1", [id.0])?;
    Ok(())
}

pub fn get(db: &Connection, id: RecordId) -> Result<(Record, Body)> {
    let record = select(db, "id = ?1", [id.0])?.pop().ok_or(Error::TurnGone)?;
    let sql = "SELECT body FROM records WHERE id = ?1";
    Ok((record, db.query_row(sql, [id.0], |row| from_json(row, "body"))?))
}

pub fn unended(db: &Connection) -> Result<Vec<Record>> {
    select(db, "ended IS NULL", [])
}

pub fn of_thread(db: &Connection, thread: &ThreadId) -> Result<Vec<RecordSummary>> {
    let records = select(db, "thread = ?1 AND ended NOT NULL", [&thread.0])?;
    Ok(records.into_iter().map(|it| it.summary).collect())
}

/// The oldest first.
fn select(db: &Connection, condition: &str, params: impl Params) -> Result<Vec<Record>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT id, kind, position, standing, undone, reverses, thread, root, before, began
         FROM records WHERE {condition} ORDER BY id"
    ))?;
    let read = |row: &Row<'_>| {
        Ok(Record {
            summary: RecordSummary {
                id: RecordId(row.get("id")?),
                kind: from_json(row, "kind")?,
                position: row.get("position")?,
                standing: row.get("standing")?,
                undone: row.get("undone")?,
                reverses: from_json(row, "reverses")?,
            },
            thread: row.get::<_, Option<_>>("thread")?.map(ThreadId),
            root: root_in(row)?,
            before: row.get::<_, Option<_>>("before")?.map(Id),
            began: row.get("began")?,
        })
    };
    Ok(query.query_map(params, read)?.collect::<Result<_, _>>()?)
}

fn root_in(row: &Row<'_>) -> rusqlite::Result<PathBuf> {
    Ok(OsPath::from(row.get::<_, String>("root")?).0)
}

/// When other chats' turns ran in the turn's folder, or in one inside or around it.
pub fn beside(db: &Connection, turn: &Record) -> Result<Vec<Range<i64>>> {
    let mut query = db.prepare_cached(
        "SELECT root, began, ended FROM records
         WHERE (ended IS NULL OR ended > ?1) AND thread IS NOT ?2 AND kind = ?3",
    )?;
    let params = (turn.began, turn.thread.as_ref().map(|it| &it.0), to_json(&RecordKind::Turn)?);
    let (mut rows, mut times) = (query.query(params)?, Vec::new());
    while let Some(row) = rows.next()? {
        let root = root_in(row)?;
        if root.starts_with(&turn.root) || turn.root.starts_with(&root) {
            times.push(row.get("began")?..row.get::<_, Option<_>>("ended")?.unwrap_or(i64::MAX));
        }
    }
    Ok(times)
}

pub fn sight(db: &Connection, root: &Path, sighting: &Sighting) -> Result<()> {
    let values = (spelled(root), sighting.during.end, to_json(sighting)?);
    db.prepare_cached("INSERT INTO sightings VALUES (?1, ?2, ?3)")?.execute(values)?;
    Ok(())
}

/// In the turn's folder since it began, or with no turn all of them.
pub fn sightings(db: &Connection, turn: Option<&Record>) -> Result<Vec<Sighting>> {
    let sql =
        "SELECT body FROM sightings WHERE ?1 IS NULL OR root = ?1 AND at > ?2 ORDER BY at, rowid";
    let params = (turn.map(|it| spelled(&it.root)), turn.map(|it| it.began));
    let mut query = db.prepare_cached(sql)?;
    Ok(query.query_map(params, |row| from_json(row, "body"))?.collect::<Result<_, _>>()?)
}

/// The folder's latest snapshot, and when that was begun.
pub fn head(db: &Connection, root: &Path) -> Result<Option<(Id, i64)>> {
    let mut query = db.prepare_cached("SELECT tree, used_at FROM heads WHERE root = ?1")?;
    Ok(query.query_row([spelled(root)], |row| Ok((Id(row.get(0)?), row.get(1)?))).optional()?)
}

pub fn set_head(db: &Connection, root: &Path, tree: Id, at: i64) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO heads VALUES (?1, ?2, ?3)";
    db.prepare_cached(sql)?.execute((spelled(root), tree.0, at))?;
    Ok(())
}
