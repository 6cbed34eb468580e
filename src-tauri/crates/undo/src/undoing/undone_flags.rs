//! Keeps the undone flags of a turn's changes true, by checking them against the disk.

use std::collections::BTreeSet;
use std::path::Path;

use sightline_diff::{ConflictResolution, FileState};
use sightline_model::{ChangeRecordId, Result};

use crate::changes::reversal::reverse_edits;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::PathChange;
use crate::storage::records;
use crate::summary::RecordSummary;

/// Clears the flag of each undone change of `turn` that has been made again. Its undo, which is
/// among `thread_records`, then has nothing to redo.
pub fn refresh(
    store: &BlobStore,
    root: &Path,
    turn: ChangeRecordId,
    thread_records: &[RecordSummary],
) -> Result<()> {
    let (_, body) = records::load(store, turn)?;
    let mut made_again = BTreeSet::new();
    for change in body.changes.into_iter().filter(|change| change.is_undone && !change.is_implied) {
        // A file that can't be read keeps its flag.
        if is_on_disk(store, root, &change).unwrap_or(false) {
            made_again.insert(change.path);
        }
    }
    if made_again.is_empty() {
        return Ok(());
    }
    store.transaction(|db| {
        for undo in thread_records.iter().filter(|record| record.reverses.contains(&turn)) {
            records::set_undone(db, undo.id, &made_again, true)?;
        }
        records::set_undone(db, turn, &made_again, false)
    })
}

/// Whether reversing the change would alter its file, and meet no conflict.
fn is_on_disk(store: &BlobStore, root: &Path, change: &PathChange) -> Result<bool> {
    let side = FileState::at(root, &change.path)?;
    let current = side.as_ref().map(|(state, _)| *state);
    if change.edits.first().is_none_or(|first| first.before == current) {
        return Ok(false);
    }
    store.put_side(&side)?;
    let reversal = reverse_edits(store, &change.edits, current, ConflictResolution::KeepLater)?;
    Ok(reversal.conflict.is_none() && reversal.result != current)
}
