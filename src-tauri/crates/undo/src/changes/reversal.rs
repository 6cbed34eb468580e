//! Reverses edits on a file that may have changed since.

use serde::Serialize;
use sightline_diff::{
    BlobId, ConflictResolution, FileState, MergedFile, Overlap, merge_reversal, trivial_merge,
};
use sightline_model::Result;
use ts_rs::TS;

use crate::storage::blob_store::BlobStore;
use crate::storage::format::PathEdit;

/// Why a file isn't undone unless the user asks for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum UndoConflict {
    /// Some of the same lines have changed since.
    Lines,
    /// A file that the edit created, or one that has no lines, has changed since.
    Changed,
    /// The file has been deleted since.
    Deleted,
    /// Something else is where the edit left nothing.
    Taken,
    /// A new file has text of a removed one that isn't coming back.
    OnlyCopy,
    /// The file is a database, which can only be restored as a whole.
    Database,
}

/// What reversing one or more edits makes of a path.
pub struct Reversal {
    pub result: Option<FileState>,
    pub conflict: Option<UndoConflict>,
    pub overlaps: Vec<Overlap>,
}

/// Reverses `edit` on a path that is now `current`. The content of the result is put in the store.
pub fn reverse_edit(
    store: &BlobStore,
    edit: PathEdit,
    current: Option<FileState>,
    resolution: ConflictResolution,
) -> Result<Reversal> {
    let PathEdit { before, after } = edit;
    let clean = |result| Ok(Reversal { result, conflict: None, overlaps: Vec::new() });
    let conflicting = |conflict| {
        let result = if resolution == ConflictResolution::Restore { before } else { current };
        Ok(Reversal { result, conflict: Some(conflict), overlaps: Vec::new() })
    };
    if current == after || current == before {
        return clean(before);
    }
    let (
        Some(FileState::File { id: before_id, mode: before_mode }),
        Some(FileState::File { id: after_id, mode: after_mode }),
        Some(FileState::File { id: current_id, mode: current_mode }),
    ) = (before, after, current)
    else {
        return conflicting(match (after, current) {
            (_, None) => UndoConflict::Deleted,
            (None, _) => UndoConflict::Taken,
            _ => UndoConflict::Changed,
        });
    };

    let mode = trivial_merge(before_mode, after_mode, current_mode).unwrap_or(current_mode);
    if let Some(id) = trivial_merge(before_id, after_id, current_id) {
        return clean(Some(FileState::File { id, mode }));
    }
    let merged = merge_reversal(
        &store.get(before_id)?,
        &store.get(after_id)?,
        &store.get(current_id)?,
        resolution,
    );
    let Some(MergedFile { bytes, overlaps }) = merged else {
        return conflicting(UndoConflict::Changed);
    };
    let state = FileState::File { id: BlobId::of(&bytes), mode };
    store.put_content(state, &bytes)?;
    let conflict = (!overlaps.is_empty()).then_some(UndoConflict::Lines);
    Ok(Reversal { result: Some(state), conflict, overlaps })
}

/// Reverses `edits`, the last first. The conflict is the first that is met.
pub fn reverse_edits(
    store: &BlobStore,
    edits: &[PathEdit],
    current: Option<FileState>,
    resolution: ConflictResolution,
) -> Result<Reversal> {
    let mut total = Reversal { result: current, conflict: None, overlaps: Vec::new() };
    for edit in edits.iter().rev() {
        let reversal = reverse_edit(store, *edit, total.result, resolution)?;
        total.result = reversal.result;
        total.conflict = total.conflict.or(reversal.conflict);
        total.overlaps.extend(reversal.overlaps);
    }
    Ok(total)
}
