//! Shows what an undo would do, and decides which of its files are ticked.

use std::path::Path;

use sightline_diff::{ConflictResolution, Diff};
use sightline_model::{ChangeKind, ChangeRecordId, Error, ProjectPath, Result};

use crate::changes::items::{ChangeItem, line_counts};
use crate::changes::removed_text::RemovedText;
use crate::changes::reversal::UndoConflict;
use crate::changes::review;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::PathChange;
use crate::storage::records;
use crate::undoing::plan::{PlannedFile, UndoChoice, UndoPlan};
use crate::undoing::planner::UndoPlanner;

const MAX_SHOWN_OVERLAPS: usize = 10;

/// What undoing the records would do to each of their files.
pub fn plan(store: &BlobStore, root: &Path, ids: &[ChangeRecordId]) -> Result<UndoPlan> {
    let (items, uncovered) = review::remaining_items(store, ids)?;
    let mut undone = Vec::new();
    for id in ids {
        let (_, body) = records::load(store, *id)?;
        undone.extend(body.changes.into_iter().filter(|change| change.is_undone));
    }

    let planner = UndoPlanner::new(store, root);
    let listed: Vec<_> = items.iter().filter(|item| !item.change.is_implied).collect();
    let mut files = Vec::new();
    for item in &listed {
        files.push(preview_file(store, &planner, item)?);
    }
    untick_obstructed(&planner, &items, &mut files);
    untick_only_copies(store, &planner, &listed, &undone, &mut files)?;
    Ok(UndoPlan { files, uncovered })
}

/// What undoing the records would do to the lines of one file.
pub fn diff(
    store: &BlobStore,
    root: &Path,
    ids: &[ChangeRecordId],
    path: &ProjectPath,
    resolution: ConflictResolution,
) -> Result<Diff> {
    let (items, _) = review::remaining_items(store, ids)?;
    let item = review::find_item(items, path)?;
    let reversal = UndoPlanner::new(store, root).reverse(&item, resolution)?;
    review::diff_of_edit(store, reversal.content_edit, item)
}

fn preview_file(
    store: &BlobStore,
    planner: &UndoPlanner<'_>,
    item: &ChangeItem,
) -> Result<PlannedFile> {
    let mut planned = PlannedFile {
        file: item.to_changed_file(),
        ticked: false,
        settled: false,
        shared: item.change.has_unexplained_edits,
        conflict: None,
        overlaps: Vec::new(),
        error: None,
        version: String::new(),
    };
    match planner.reverse(item, ConflictResolution::Restore) {
        Ok(reversal) => {
            planned.file.kind = item.kind_of(reversal.content_edit);
            planned.file.lines = line_counts(store, &[reversal.content_edit])?;
            planned.settled = reversal.edits.is_empty();
            planned.ticked = reversal.conflict.is_none() && item.change.origin.is_sure();
            planned.conflict = reversal.conflict;
            planned.version = reversal.version;
            if !item.change.is_secret() {
                planned.overlaps = reversal.overlaps;
                planned.overlaps.truncate(MAX_SHOWN_OVERLAPS);
            }
        }
        Err(error) => planned.error = Some(error.into()),
    }
    Ok(planned)
}

/// Unticks the files that another entry is in the way of. That shows only when the ticked files are
/// planned together.
fn untick_obstructed(planner: &UndoPlanner<'_>, items: &[ChangeItem], files: &mut [PlannedFile]) {
    let choose = |planned: &PlannedFile| UndoChoice {
        path: planned.file.path.clone(),
        version: planned.version.clone(),
        resolution: ConflictResolution::KeepLater,
    };
    loop {
        let choices: Vec<_> = files.iter().filter(|planned| planned.ticked).map(choose).collect();
        let Err(Error::InTheWay { path: obstacle }) = planner.plan(items, &choices) else { return };
        let mut has_unticked = false;
        for planned in files.iter_mut().filter(|planned| planned.ticked) {
            let target = planned.file.from.as_ref().unwrap_or(&planned.file.path);
            let is_obstructed = planned.file.kind != ChangeKind::Deleted
                && target.ancestors().any(|ancestor| ancestor.to_display_string() == obstacle);
            if is_obstructed {
                planned.ticked = false;
                planned.error = Some(Error::InTheWay { path: obstacle.clone() }.into());
                has_unticked = true;
            }
        }
        if !has_unticked {
            return;
        }
    }
}

/// Unticks the deletion of a file that holds text whose removal elsewhere isn't being undone.
///
/// A move that wasn't recognised is a removal and a new file, and undoing only the second would lose
/// both. `undone` are the records' other changes, which may have been undone only in part.
fn untick_only_copies(
    store: &BlobStore,
    planner: &UndoPlanner<'_>,
    items: &[&ChangeItem],
    undone: &[PathChange],
    files: &mut [PlannedFile],
) -> Result<()> {
    let is_deletion = |planned: &PlannedFile| {
        planned.ticked && !planned.settled && planned.file.kind == ChangeKind::Deleted
    };
    if !files.iter().any(is_deletion) {
        return Ok(());
    }
    let unticked = items.iter().zip(files.iter()).filter(|(_, planned)| !planned.ticked);
    let staying = unticked.map(|(item, _)| &item.change).chain(undone);
    let with_current =
        staying.map(|change| (change, planner.read_current(&change.path).ok().flatten()));
    let removed = RemovedText::of(store, with_current)?;
    for (item, planned) in items.iter().zip(files) {
        if is_deletion(planned) && removed.share_in(store, item.whole_edit().after)? > 0.0 {
            planned.ticked = false;
            planned.conflict = Some(UndoConflict::OnlyCopy);
        }
    }
    Ok(())
}
