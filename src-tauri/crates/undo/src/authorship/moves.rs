//! Casts doubt on changes that are the turn's by the snapshots, but that may be moves. Undoing such
//! a change could remove more than the turn brought.

use std::path::Path;
use std::time::{Duration, SystemTime};

use sightline_diff::FileState;
use sightline_model::{ChangeOrigin, Result, UncoveredReason};

use crate::changes::removed_text::RemovedText;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::{PathChange, PathEdit, RecordBody};

/// A file system's clock lags the wall clock by a few milliseconds.
const FILE_TIME_LAG: Duration = Duration::from_millis(50);
/// A file with at least this share of its lines from removed files comes back with those.
const MIN_RESTORED_SHARE: f64 = 0.5;

/// Flags the new files that are older than the turn, and so were moved here. Unless such a file
/// comes from one that the undo brings back, this may be its only copy.
///
/// `turn_start` is in milliseconds since 1970.
pub fn flag_moved_in_files(
    store: &BlobStore,
    body: &mut RecordBody,
    root: &Path,
    turn_start: i64,
) -> Result<()> {
    let turn_start =
        SystemTime::UNIX_EPOCH + Duration::from_millis(turn_start as u64) - FILE_TIME_LAG;
    let predates_turn = |change: &PathChange| {
        let Ok(metadata) = change.path.join_to(root).symlink_metadata() else { return false };
        [metadata.created(), metadata.modified()]
            .into_iter()
            .flatten()
            .any(|time| time < turn_start)
    };
    let mut moved_in: Vec<(usize, FileState)> = Vec::new();
    for (index, change) in body.changes.iter().enumerate() {
        if change.origin == ChangeOrigin::Unreported
            && let PathEdit { before: None, after: Some(state) } = PathEdit::spanning(&change.edits)
            && !state.is_folder()
            && predates_turn(change)
        {
            moved_in.push((index, state));
        }
    }
    if moved_in.is_empty() {
        return Ok(());
    }
    let removed = RemovedText::of(store, body.changes.iter().map(|change| (change, None)))?;
    for (index, state) in moved_in {
        if removed.share_in(store, Some(state))? < MIN_RESTORED_SHARE {
            body.changes[index].weaken_origin(ChangeOrigin::Older);
        }
    }
    Ok(())
}

/// Flags the files of nested repositories if one `.git` went and another came. Moving those files
/// back would part them from their `.git`.
pub fn flag_moved_repositories(body: &mut RecordBody, root: &Path) {
    let (appeared, disappeared): (Vec<_>, Vec<_>) = body
        .uncovered
        .iter()
        .filter(|uncovered| uncovered.why == UncoveredReason::Internal)
        .map(|uncovered| Path::new(&uncovered.path))
        .partition(|path| root.join(path).exists());
    if appeared.is_empty() || disappeared.is_empty() {
        return;
    }
    let repositories: Vec<_> =
        appeared.iter().chain(&disappeared).filter_map(|path| path.parent()).collect();
    for change in &mut body.changes {
        let path = change.path.to_display_string();
        if repositories.iter().any(|repository| Path::new(&path).starts_with(repository)) {
            change.weaken_origin(ChangeOrigin::Repository);
        }
    }
}
