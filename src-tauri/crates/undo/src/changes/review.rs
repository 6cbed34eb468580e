//! The lists and diffs of what records changed.

use std::collections::{BTreeSet, HashSet};

use sightline_diff::{Diff, DiffSide, FileState};
use sightline_model::{
    ChangeList, ChangeRecordId, Error, ProjectPath, Result, ThreadId, Uncovered,
};

use crate::changes::items::ChangeItem;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::{PathEdit, RecordBody};
use crate::storage::records::{self, HistoryRecord};
use crate::summary::RecordSummary;

/// The finished records of a thread, the oldest first.
pub fn summaries(store: &BlobStore, thread: &ThreadId) -> Result<Vec<RecordSummary>> {
    if !store.exists() {
        return Ok(Vec::new());
    }
    let summarise = |record: HistoryRecord| RecordSummary {
        id: record.id,
        kind: record.kind,
        position: record.position,
        standing: record.remaining_files,
        undone: record.undone_files,
        reverses: record.reverses,
    };
    Ok(store.transaction(|db| records::of_thread(db, thread))?.into_iter().map(summarise).collect())
}

/// Lists what `turns` changed. The list of one turn is shown `with_undone` files, and that of
/// several without.
pub fn list(store: &BlobStore, turns: &[ChangeRecordId], with_undone: bool) -> Result<ChangeList> {
    list_of_body(store, merged_body(store, turns, with_undone)?)
}

pub fn list_of_body(store: &BlobStore, body: RecordBody) -> Result<ChangeList> {
    let items = ChangeItem::all_of(store, body.changes)?;
    let listed = items.iter().filter(|item| !item.change.is_implied);
    Ok(ChangeList::new(listed.map(ChangeItem::to_changed_file).collect(), body.uncovered))
}

/// What `turns`, taken together, did to one file.
pub fn diff(
    store: &BlobStore,
    turns: &[ChangeRecordId],
    with_undone: bool,
    path: &ProjectPath,
) -> Result<Diff> {
    let mut changes = merged_body(store, turns, with_undone)?.changes;
    // Only a file that came or went can be the other half of a rename.
    let may_be_rename = |edit: &PathEdit| edit.before.is_none() || edit.after.is_none();
    changes.retain(|change| change.path == *path || change.edits.iter().any(may_be_rename));
    let item = find_item(ChangeItem::all_of(store, changes)?, path)?;
    diff_of_edit(store, item.whole_edit(), item)
}

/// The diff of `edit`, which is the item's or its reversal.
pub fn diff_of_edit(store: &BlobStore, edit: PathEdit, item: ChangeItem) -> Result<Diff> {
    let side = |state: Option<FileState>| -> Result<DiffSide> {
        let content = store.content_of(state)?;
        Ok(state.map(|state| (state, content)))
    };
    let new_diff = if item.change.is_secret() { Diff::of_secret } else { Diff::new };
    Ok(new_diff(item.change.path, item.renamed_from, side(edit.before)?, side(edit.after)?))
}

/// The items of the records that have not been undone, and the paths that can't be.
pub fn remaining_items(
    store: &BlobStore,
    ids: &[ChangeRecordId],
) -> Result<(Vec<ChangeItem>, Vec<Uncovered>)> {
    let mut changes = Vec::new();
    let mut uncovered = Vec::new();
    let oldest_first: BTreeSet<_> = ids.iter().copied().collect();
    for id in oldest_first {
        let (_, body) = records::load(store, id)?;
        changes.extend(body.changes.into_iter().filter(|change| !change.is_undone));
        uncovered.extend(body.uncovered);
    }
    uncovered.sort_by(|left, right| left.path.cmp(&right.path));
    uncovered.dedup();
    Ok((ChangeItem::all_of(store, changes)?, uncovered))
}

pub fn find_item(items: Vec<ChangeItem>, path: &ProjectPath) -> Result<ChangeItem> {
    let item = items.into_iter().find(|item| item.change.path == *path);
    item.ok_or_else(|| Error::NotChanged { path: path.to_display_string() })
}

/// The bodies of `turns` as one, with each uncovered path named once.
fn merged_body(
    store: &BlobStore,
    turns: &[ChangeRecordId],
    with_undone: bool,
) -> Result<RecordBody> {
    let mut merged = RecordBody::default();
    let mut uncovered_paths = HashSet::new();
    for turn in turns {
        let (_, body) = records::load(store, *turn)?;
        let changes = body.changes.into_iter();
        merged.changes.extend(changes.filter(|change| with_undone || !change.is_undone));
        for uncovered in body.uncovered {
            if uncovered_paths.insert(uncovered.path.clone()) {
                merged.uncovered.push(uncovered);
            }
        }
    }
    Ok(merged)
}
