//! Keeps the editor's unsaved edits in step with an undo, so that saving them doesn't bring back
//! what was undone.

use sightline_diff::{ConflictResolution, MergedFile, merge_reversal};

use crate::document::{Content, DiskFile, Edits};
use crate::version::TextVersion;

/// What `edits` become when an undo has turned their file from `before` into `after`.
///
/// The edits get the same change where that is certain. Otherwise their text stays as it is, and their
/// base is marked, so that the editor can say what a save would do.
pub fn after_undo(edits: Edits, before: &DiskFile, after: &DiskFile) -> Edits {
    if TextVersion::have_same_bytes(&before.version, &after.version) {
        return edits;
    }
    if TextVersion::have_same_bytes(&edits.base, &after.version) {
        return Edits { text: edits.text, base: after.version.clone() };
    }
    match apply_undo_to_text(&edits, before, after) {
        Some(text) => Edits { text, base: after.version.clone() },
        None => Edits { base: TextVersion::marked_undone(&edits.base), text: edits.text },
    }
}

/// The unsaved text with the undo's change made in it too. Returns `None` if the edits overlap that
/// change, or began from another version than `before`.
fn apply_undo_to_text(edits: &Edits, before: &DiskFile, after: &DiskFile) -> Option<String> {
    if !TextVersion::have_same_bytes(&edits.base, &before.version) {
        return None;
    }
    let (Content::Text { text: old, .. }, Content::Text { text: new, .. }) =
        (&before.content, &after.content)
    else {
        return None;
    };
    let MergedFile { bytes, overlaps } = merge_reversal(
        new.as_bytes(),
        old.as_bytes(),
        edits.text.as_bytes(),
        ConflictResolution::KeepLater,
    )?;
    if overlaps.is_empty() { String::from_utf8(bytes).ok() } else { None }
}
