//! Finds text that some changes removed in another file, which shows that it was moved there.

use std::collections::HashSet;

use sightline_diff::{BlobId, FileLines, FileState};
use sightline_model::Result;

use crate::storage::blob_store::BlobStore;
use crate::storage::format::PathChange;

/// What some changes took out of their files.
pub struct RemovedText {
    /// The digests of the whole contents that were replaced or deleted.
    contents: HashSet<BlobId>,
    /// The digests of the removed lines that have words.
    lines: HashSet<BlobId>,
}

impl RemovedText {
    /// Collects the text that `changes` removed. Each change comes with a later state of its file,
    /// and text that is back in that state doesn't count.
    pub fn of<'a>(
        store: &BlobStore,
        changes: impl Iterator<Item = (&'a PathChange, Option<FileState>)>,
    ) -> Result<Self> {
        let mut removed = Self { contents: HashSet::new(), lines: HashSet::new() };
        for (change, later) in changes {
            for edit in &change.edits {
                let Some(old) = edit.before.and_then(FileState::id) else { continue };
                let newer = [edit.after, later].map(|state| state.and_then(FileState::id));
                if newer.contains(&Some(old)) {
                    continue;
                }
                let mut kept_lines = HashSet::new();
                for id in newer.into_iter().flatten() {
                    kept_lines.extend(lines_with_words(&store.get(id)?));
                }
                removed.contents.insert(old);
                let old_lines = lines_with_words(&store.get(old)?).into_iter();
                removed.lines.extend(old_lines.filter(|line| !kept_lines.contains(line)));
            }
        }
        Ok(removed)
    }

    /// How much of a file is removed text, from 0 to 1.
    pub fn share_in(&self, store: &BlobStore, file: Option<FileState>) -> Result<f64> {
        match file.and_then(FileState::id) {
            Some(id) if self.contents.contains(&id) => Ok(1.0),
            Some(id) if !self.lines.is_empty() => {
                let lines = lines_with_words(&store.get(id)?);
                let shared = lines.iter().filter(|line| self.lines.contains(line)).count();
                Ok(shared as f64 / lines.len().max(1) as f64)
            }
            _ => Ok(0.0),
        }
    }
}

/// The digests of the trimmed lines that have more than punctuation. A binary file has none.
fn lines_with_words(content: &[u8]) -> Vec<BlobId> {
    let Some(lines) = FileLines::of(content) else { return Vec::new() };
    lines
        .all()
        .iter()
        .filter(|line| line.iter().any(|byte| !byte.is_ascii() || byte.is_ascii_alphanumeric()))
        .map(|line| BlobId::of(line.trim_ascii()))
        .collect()
}
