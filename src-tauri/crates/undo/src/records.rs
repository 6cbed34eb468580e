//! The `records` and `heads` tables of `undo.db`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, Params, Row};
use serde::{Deserialize, Serialize};
use sightline_diff::Id;
use sightline_model::{Error, Origin, OsPath, ProjectPath, RecordId, Result, ThreadId, Uncovered};
use sightline_store::{from_json, to_json};
use sightline_support::now;
use ts_rs::TS;

use crate::evidence;
use crate::merge::Edit;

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
    /// By the machine's clock, in milliseconds since 1970.
    pub made_at: i64,
}

/// What a record did to one path.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub path: ProjectPath,
    /// More than one where someone else's edit came between, and overlaps them.
    pub edits: Vec<Edit>,
    pub origin: Origin,
    /// Added and removed.
    pub lines: Option<(u32, u32)>,
    /// A folder that came or went with what is in it. It isn't listed.
    pub implied: bool,
    pub undone: bool,
    /// The file also changed in ways that nothing explains, which are no part of this.
    #[serde(default)]
    pub shared: bool,
    #[serde(default)]
    pub secret: bool,
    /// A database has one for each of `databases::JOURNALS`.
    #[serde(default)]
    pub journals: Option<Vec<Edit>>,
}

impl Change {
    pub fn new(path: ProjectPath, edits: Vec<Edit>, origin: Origin) -> Self {
        Self {
            path,
            edits,
            origin,
            lines: None,
            implied: false,
            undone: false,
            shared: false,
            secret: false,
            journals: None,
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    pub changes: Vec<Change>,
    pub uncovered: Vec<Uncovered>,
    /// Its files that hold a secret have been taken out.
    pub has_expired: bool,
}

pub fn spelled(root: &Path) -> String {
    OsPath(root.to_owned()).into()
}

/// It stays open until `close`. Opening it again changes nothing.
pub fn open(
    db: &Connection,
    (id, kind): (RecordId, RecordKind),
    (thread, position): (Option<&ThreadId>, Option<u32>),
    root: &Path,
    reverses: &[RecordId],
) -> Result<()> {
    db.execute(
        "INSERT OR IGNORE INTO records (id, began, kind, thread, position, root, reverses, made_at)
         VALUES (?1, ?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        (
            id.0,
            to_json(&kind)?,
            thread.map(|it| &it.0),
            position,
            spelled(root),
            to_json(&reverses)?,
            now(),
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
    evidence::drop_unneeded(db)
}

/// Marks `paths` in a record, and the other way in the records that it had reversed.
pub fn settle(
    db: &Connection,
    id: RecordId,
    paths: &BTreeSet<ProjectPath>,
    undone: bool,
) -> Result<()> {
    let (record, mut body) = match get(db, id) {
        Err(Error::TurnGone) => return Ok(()),
        other => other?,
    };
    let mut marked = BTreeSet::new();
    for change in
        body.changes.iter_mut().filter(|it| paths.contains(&it.path) && it.undone != undone)
    {
        change.undone = undone;
        marked.insert(change.path.clone());
    }
    set_body(db, id, &body)?;
    record.summary.reverses.iter().try_for_each(|it| settle(db, *it, &marked, !undone))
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
        "SELECT id, kind, position, standing, undone, reverses, thread, root, before, began, made_at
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
            made_at: row.get("made_at")?,
        })
    };
    Ok(query.query_map(params, read)?.collect::<Result<_, _>>()?)
}

fn root_in(row: &Row<'_>) -> rusqlite::Result<PathBuf> {
    Ok(OsPath::from(row.get::<_, String>("root")?).0)
}

/// The turns in the same folder that have ended since this one began.
pub fn turns_ended_during(db: &Connection, turn: &Record) -> Result<Vec<Record>> {
    let params = (turn.began, spelled(&turn.root), to_json(&RecordKind::Turn)?);
    select(db, "ended > ?1 AND root = ?2 AND kind = ?3", params)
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
