//! The tables of evidence: `sightings` holds file observations, and `acts` holds write actions.
//! A row's `at` is the tick at which it ended.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use sightline_diff::BlobId;
use sightline_model::{OsPath, Result};
use sightline_store::{from_json, to_json};

use crate::disk::resolve_links;
use crate::storage::format::{FileObservation, WriteAction, WriteActionKind};
use crate::storage::records::{HistoryRecord, root_key};

pub fn add_observations(
    db: &Connection,
    root: &Path,
    observations: &[FileObservation],
) -> Result<()> {
    for observation in observations {
        let values = (root_key(root), observation.ticks.end, to_json(observation)?);
        db.prepare_cached("INSERT INTO sightings VALUES (?1, ?2, ?3)")?.execute(values)?;
    }
    Ok(())
}

/// The observations in the folder of `turn` since it began, or with `None` all, the oldest first.
pub fn observations(db: &Connection, turn: Option<&HistoryRecord>) -> Result<Vec<FileObservation>> {
    let sql =
        "SELECT body FROM sightings WHERE ?1 IS NULL OR root = ?1 AND at > ?2 ORDER BY at, rowid";
    let params = (turn.map(|turn| root_key(&turn.root)), turn.map(|turn| turn.start_tick));
    let mut query = db.prepare_cached(sql)?;
    Ok(query.query_map(params, |row| from_json(row, "body"))?.collect::<Result<_, _>>()?)
}

pub fn add_action(db: &Connection, action: &WriteAction) -> Result<()> {
    let values = (action.ticks.end, to_json(action)?);
    db.prepare_cached("INSERT INTO acts VALUES (?1, ?2)")?.execute(values)?;
    Ok(())
}

/// The actions that ended after `tick`, the oldest first.
pub fn actions_after(db: &Connection, tick: i64) -> Result<Vec<WriteAction>> {
    let mut query = db.prepare_cached("SELECT body FROM acts WHERE at > ?1 ORDER BY at, rowid")?;
    Ok(query.query_map([tick], |row| from_json(row, "body"))?.collect::<Result<_, _>>()?)
}

/// Deletes the evidence that concerns none of the project folders `roots`.
pub fn delete_outside(db: &Connection, roots: &BTreeSet<PathBuf>) -> Result<()> {
    let keys: Vec<_> = roots.iter().map(|root| root_key(root)).collect();
    let sql = "DELETE FROM sightings WHERE root NOT IN (SELECT value FROM json_each(?1))";
    db.execute(sql, [to_json(&keys)?])?;

    let concerns_a_root = |path: &OsPath| {
        let path = resolve_links(&path.0);
        roots.iter().any(|root| path.starts_with(root) || root.starts_with(&path))
    };
    let actions = actions_after(db, 0)?;
    db.execute("DELETE FROM acts", [])?;
    for action in actions {
        let paths = match &action.kind {
            WriteActionKind::User { paths }
            | WriteActionKind::Checkout { paths }
            | WriteActionKind::Edit { paths, .. } => &paths[..],
            WriteActionKind::Command { root, .. } => std::slice::from_ref(root),
        };
        if paths.iter().any(concerns_a_root) {
            add_action(db, &action)?;
        }
    }
    Ok(())
}

/// The blobs that any evidence refers to.
pub fn referenced_blobs(db: &Connection) -> Result<Vec<BlobId>> {
    let mut ids = Vec::new();
    for observation in observations(db, None)? {
        let states = [observation.before, observation.after];
        ids.extend(states.into_iter().filter_map(|state| state?.id()));
    }
    for action in actions_after(db, 0)? {
        let WriteActionKind::Edit { replacements, .. } = action.kind else { continue };
        for replacement in replacements {
            ids.extend(replacement.old);
            ids.push(replacement.new);
        }
    }
    Ok(ids)
}
