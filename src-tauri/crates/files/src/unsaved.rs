//! Keeps the editor's unsaved edits in step with an undo, so that saving them doesn't bring back
//! what was undone.

use sightline_diff::{MergedFile, Way, merge_reversal};

use crate::document::{Content, DiskFile, Edits, Version};

/// What `edits` become when an undo has turned their file from `before` into `after`.
///
/// They get the same change where that is certain. Otherwise their text stays as it is, and their
/// base is marked, so that the editor can say what a save would do.
pub fn after_undo(edits: Edits, before: &DiskFile, after: &DiskFile) -> Edits {
    if Version::have_same_bytes(&before.version, &after.version) {
        return edits;
    }
    if Version::have_same_bytes(&edits.base, &after.version) {
        return Edits { text: edits.text, base: after.version.clone() };
    }
    match with_the_same_change(&edits, before, after) {
        Some(text) => Edits { text, base: after.version.clone() },
        None => Edits { base: Version::marked_undone(&edits.base), text: edits.text },
    }
}

/// `None` if the edits overlap the change, or began from some other version than `before`.
fn with_the_same_change(edits: &Edits, before: &DiskFile, after: &DiskFile) -> Option<String> {
    if !Version::have_same_bytes(&edits.base, &before.version) {
        return None;
    }
    let (Content::Text { text: old, .. }, Content::Text { text: new, .. }) =
        (&before.content, &after.content)
    else {
        return None;
    };
    let MergedFile { bytes, overlaps } =
        merge_reversal(new.as_bytes(), old.as_bytes(), edits.text.as_bytes(), Way::KeepLater)?;
    String::from_utf8(bytes).ok().filter(|_| overlaps.is_empty())
}
