//! Deletes old records, and then the blobs that nothing refers to, by mark and sweep.

use std::collections::HashSet;

use rusqlite::Connection;
use sightline_diff::BlobId;
use sightline_model::Result;
use sightline_store::from_json;

use crate::snapshots::tree::{SnapshotTree, TreeNode};
use crate::storage::blob_store::BlobStore;
use crate::storage::evidence;
use crate::storage::format::RecordBody;
use crate::storage::heads::IS_IDLE;

/// A tree of a snapshot that is kept.
struct LiveTree {
    id: BlobId,
    /// No record is open in the snapshot's project.
    is_idle: bool,
}

/// Deletes the records that ended by `cutoff_tick`, the snapshots of idle projects that were taken
/// by then, and every unused blob. The caller holds `BlobStore::lock_for_collection`.
pub fn collect(store: &BlobStore, cutoff_tick: i64) -> Result<()> {
    let (mut pending_trees, mut used_contents) = store.transaction(|db| {
        db.execute("DELETE FROM records WHERE ended <= ?1", [cutoff_tick])?;
        db.execute(&format!("DELETE FROM heads WHERE used_at <= ?1 AND {IS_IDLE}"), [cutoff_tick])?;
        Ok((snapshot_roots(db)?, referenced_contents(db)?))
    })?;

    // Trees have a set of their own, because a file can have the very bytes of a stored tree, and
    // that tree must still be walked.
    let mut used_trees = HashSet::new();
    while let Some(LiveTree { id, is_idle }) = pending_trees.pop() {
        if !used_trees.insert(id) {
            continue;
        }
        for (_, node) in SnapshotTree::load_shallow(store, id)?.entries() {
            match *node {
                // An idle project needs no copy of a secret file: its next snapshot makes one.
                TreeNode::Leaf { is_secret: true, .. } if is_idle => {}
                TreeNode::Leaf { state, .. } => used_contents.extend(state.id()),
                TreeNode::Folder { id, .. } => pending_trees.push(LiveTree { id, is_idle }),
                TreeNode::Skipped { .. } => {}
            }
        }
    }
    store.retain(|id| used_contents.contains(&id) || used_trees.contains(&id))
}

/// The root trees of the kept snapshots. The snapshots of running turns come last and so are walked
/// first, which keeps the secret files in a tree that an idle project shares.
fn snapshot_roots(db: &Connection) -> Result<Vec<LiveTree>> {
    let mut query = db.prepare(&format!(
        "SELECT tree, {IS_IDLE} FROM heads UNION SELECT before, 0 FROM records WHERE before NOT NULL
         ORDER BY 2 DESC"
    ))?;
    let trees = query
        .query_map([], |row| Ok(LiveTree { id: BlobId(row.get(0)?), is_idle: row.get(1)? }))?;
    Ok(trees.collect::<Result<_, _>>()?)
}

/// The blobs that a record's changes or any evidence refer to.
fn referenced_contents(db: &Connection) -> Result<HashSet<BlobId>> {
    let mut ids = HashSet::new();
    let mut query = db.prepare("SELECT body FROM records")?;
    for body in query.query_map([], |row| from_json::<RecordBody>(row, "body"))? {
        for change in body?.changes {
            for edit in change.edits.iter().chain(change.journals.iter().flatten()) {
                ids.extend([edit.before, edit.after].into_iter().filter_map(|state| state?.id()));
            }
        }
    }
    ids.extend(evidence::referenced_blobs(db)?);
    Ok(ids)
}
