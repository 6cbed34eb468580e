//! The `records` table: a row for each turn, undo, redo and revert.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, Params, Row};
use sightline_diff::BlobId;
use sightline_model::{ChangeRecordId, Error, OsPath, ProjectPath, Result, ThreadId};
use sightline_store::{from_json, to_json};
use sightline_support::now;

use crate::storage::blob_store::BlobStore;
use crate::storage::format::RecordBody;
use crate::storage::stored_form::HasStoredForm;
use crate::summary::RecordKind;

/// A row of `records`, without its body.
pub struct HistoryRecord {
    /// The tick at which the record was made.
    pub id: ChangeRecordId,
    pub kind: RecordKind,
    pub thread: Option<ThreadId>,
    /// For a turn, the position of its message in the transcript.
    pub position: Option<u32>,
    pub root: PathBuf,
    /// The records whose changes this one takes back.
    pub reverses: Vec<ChangeRecordId>,
    /// How many of the listed files have not been undone.
    pub remaining_files: u32,
    pub undone_files: u32,
    /// The tree of the snapshot that a running turn started from.
    pub baseline: Option<BlobId>,
    /// The tick after which evidence concerns this record.
    pub start_tick: i64,
    /// When the record was made, in milliseconds since 1970.
    pub made_at: i64,
}

/// What is known of a record when it is opened.
pub struct NewHistoryRecord<'a> {
    pub id: ChangeRecordId,
    pub kind: RecordKind,
    pub thread: Option<&'a ThreadId>,
    pub position: Option<u32>,
    pub root: &'a Path,
    pub reverses: &'a [ChangeRecordId],
}

/// The text that stands for a project folder in the `root` column of every table.
pub fn root_key(root: &Path) -> String {
    OsPath(root.to_owned()).into()
}

/// Adds a record, which stays open until `close`. Opening it again changes nothing.
pub fn open(db: &Connection, record: &NewHistoryRecord<'_>) -> Result<()> {
    db.execute(
        "INSERT OR IGNORE INTO records (id, began, kind, thread, position, root, reverses, made_at)
         VALUES (?1, ?1, ?2, ?3, ?4, ?5, ?6, ?7)",
        (
            record.id.0,
            to_json(&record.kind.to_stored())?,
            record.thread.map(|thread| &thread.0),
            record.position,
            root_key(record.root),
            to_json(&record.reverses)?,
            now(),
        ),
    )?;
    Ok(())
}

pub fn set_baseline(
    db: &Connection,
    id: ChangeRecordId,
    tree: BlobId,
    start_tick: i64,
) -> Result<()> {
    let sql = "UPDATE records SET before = ?2, began = ?3 WHERE id = ?1";
    db.execute(sql, (id.0, tree.0, start_tick))?;
    Ok(())
}

pub fn set_body(db: &Connection, id: ChangeRecordId, body: &RecordBody) -> Result<()> {
    let listed = || body.changes.iter().filter(|change| !change.is_implied);
    let undone = listed().filter(|change| change.is_undone).count();
    let remaining = listed().count() - undone;
    db.execute(
        "UPDATE records SET body = ?2, standing = ?3, undone = ?4 WHERE id = ?1",
        (id.0, to_json(body)?, remaining as i64, undone as i64),
    )?;
    Ok(())
}

/// Ends a record, and deletes the evidence that is older than every record that is still open.
pub fn close(db: &Connection, id: ChangeRecordId, end_tick: i64) -> Result<()> {
    db.execute("UPDATE records SET before = NULL, ended = ?2 WHERE id = ?1", (id.0, end_tick))?;
    for table in ["sightings", "acts"] {
        let needed = "SELECT 1 FROM records WHERE ended IS NULL AND min(id, began) < at";
        db.execute(&format!("DELETE FROM {table} WHERE NOT EXISTS ({needed})"), [])?;
    }
    Ok(())
}

/// Sets the undone flag of `paths` in a record, and the opposite flag in the records that it
/// reverses: undoing an undo brings the turn's changes back. A record that is gone is skipped.
pub fn set_undone(
    db: &Connection,
    id: ChangeRecordId,
    paths: &BTreeSet<ProjectPath>,
    is_undone: bool,
) -> Result<()> {
    let (record, mut body) = match get(db, id) {
        Err(Error::TurnGone) => return Ok(()),
        other => other?,
    };
    let mut flipped = BTreeSet::new();
    for change in &mut body.changes {
        if paths.contains(&change.path) && change.is_undone != is_undone {
            change.is_undone = is_undone;
            flipped.insert(change.path.clone());
        }
    }
    set_body(db, id, &body)?;
    for reversed in record.reverses {
        set_undone(db, reversed, &flipped, !is_undone)?;
    }
    Ok(())
}

pub fn delete(db: &Connection, id: ChangeRecordId) -> Result<()> {
    db.execute("DELETE FROM records WHERE id = ?1", [id.0])?;
    Ok(())
}

/// Reads a record with its body, or fails with `TurnGone`.
pub fn get(db: &Connection, id: ChangeRecordId) -> Result<(HistoryRecord, RecordBody)> {
    let record = select(db, "id = ?1", [id.0])?.pop().ok_or(Error::TurnGone)?;
    let sql = "SELECT body FROM records WHERE id = ?1";
    Ok((record, db.query_row(sql, [id.0], |row| from_json(row, "body"))?))
}

/// Runs `get` in a transaction of its own.
pub fn load(store: &BlobStore, id: ChangeRecordId) -> Result<(HistoryRecord, RecordBody)> {
    store.transaction(|db| get(db, id))
}

/// The turns that are running and the undos that are being written, or were at a crash.
pub fn open_records(db: &Connection) -> Result<Vec<HistoryRecord>> {
    select(db, "ended IS NULL", [])
}

/// The project folders in which a turn is running.
pub fn roots_of_running_turns(db: &Connection) -> Result<BTreeSet<PathBuf>> {
    let turns = open_records(db)?.into_iter().filter(|record| record.kind == RecordKind::Turn);
    Ok(turns.map(|turn| turn.root).collect())
}

/// The finished records of a thread, the oldest first.
pub fn of_thread(db: &Connection, thread: &ThreadId) -> Result<Vec<HistoryRecord>> {
    select(db, "thread = ?1 AND ended NOT NULL", [&thread.0])
}

/// The turns in the same folder that have ended since `turn` began.
pub fn turns_ended_during(db: &Connection, turn: &HistoryRecord) -> Result<Vec<HistoryRecord>> {
    let params = (turn.start_tick, root_key(&turn.root), to_json(&RecordKind::Turn.to_stored())?);
    select(db, "ended > ?1 AND root = ?2 AND kind = ?3", params)
}

/// The highest tick in any table, or 0.
pub fn latest_tick(db: &Connection) -> Result<i64> {
    let sql = "SELECT coalesce(max(at), 0) FROM (
        SELECT max(id) AS at FROM records UNION ALL SELECT max(ended) FROM records
        UNION ALL SELECT max(began) FROM records UNION ALL SELECT max(used_at) FROM heads
        UNION ALL SELECT max(at) FROM sightings UNION ALL SELECT max(at) FROM acts
        UNION ALL SELECT max(at) FROM days)";
    Ok(db.query_row(sql, [], |row| row.get(0))?)
}

/// The records that meet an SQL `condition`, the oldest first.
fn select(db: &Connection, condition: &str, params: impl Params) -> Result<Vec<HistoryRecord>> {
    let mut query = db.prepare_cached(&format!(
        "SELECT id, kind, position, standing, undone, reverses, thread, root, before, began, made_at
         FROM records WHERE {condition} ORDER BY id"
    ))?;
    Ok(query.query_map(params, read_row)?.collect::<Result<_, _>>()?)
}

fn read_row(row: &Row<'_>) -> rusqlite::Result<HistoryRecord> {
    Ok(HistoryRecord {
        id: ChangeRecordId(row.get("id")?),
        kind: RecordKind::from_stored(from_json(row, "kind")?),
        thread: row.get::<_, Option<_>>("thread")?.map(ThreadId),
        position: row.get("position")?,
        root: OsPath::from(row.get::<_, String>("root")?).0,
        reverses: from_json(row, "reverses")?,
        remaining_files: row.get("standing")?,
        undone_files: row.get("undone")?,
        baseline: row.get::<_, Option<_>>("before")?.map(BlobId),
        start_tick: row.get("began")?,
        made_at: row.get("made_at")?,
    })
}
