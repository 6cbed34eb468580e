//! Makes one change of the changes to a database and its journals, so that they are undone together.

use std::collections::BTreeMap;

use sightline_diff::FileState;
use sightline_model::{ChangeOrigin, ProjectPath, Result, Uncovered, UncoveredReason};

use crate::databases::{JOURNAL_SUFFIXES, is_database, journal_path, strip_journal_suffix};
use crate::storage::blob_store::BlobStore;
use crate::storage::format::{PathChange, PathEdit};

/// Returns the changes with each database folded, and the databases of which a file isn't covered.
/// `edit_at` gives what was at a path before and after, also where that hasn't changed.
pub fn fold_journals(
    store: &BlobStore,
    changes: Vec<PathChange>,
    edit_at: impl Fn(&ProjectPath) -> Result<PathEdit, UncoveredReason>,
) -> Result<(Vec<PathChange>, Vec<Uncovered>)> {
    let mut folded = Vec::new();
    let mut databases: BTreeMap<ProjectPath, ChangeOrigin> = BTreeMap::new();
    for change in changes {
        let journal_owner = strip_journal_suffix(change.path.as_encoded())
            .and_then(|path| ProjectPath::try_from(path.to_owned()).ok());
        // A file that has lines is text, and needn't be read again.
        let needs_header = journal_owner.is_some() || change.line_counts.is_none();
        let candidate = journal_owner.unwrap_or_else(|| change.path.clone());
        let state = edit_at(&candidate).ok().and_then(|edit| edit.before.or(edit.after));
        let content = if needs_header { store.content_of(state)? } else { Vec::new() };
        if !state.is_some_and(FileState::is_folder) && is_database(candidate.name(), &content) {
            let origin = databases.entry(candidate).or_insert(change.origin);
            *origin = change.origin.max(*origin);
        } else {
            folded.push(change);
        }
    }

    let mut uncovered = Vec::new();
    for (path, origin) in databases {
        let mut journals = Vec::new();
        for suffix in JOURNAL_SUFFIXES {
            journals.push(edit_at(&journal_path(&path, suffix)?));
        }
        match (edit_at(&path), journals.into_iter().collect()) {
            (Ok(edit), Ok(journals)) => {
                let change = PathChange::new(path, vec![edit], origin);
                folded.push(PathChange { journals: Some(journals), ..change });
            }
            (Err(reason), _) | (_, Err(reason)) => {
                uncovered.push(Uncovered { path: path.to_display_string(), why: reason });
            }
        }
    }
    Ok((folded, uncovered))
}
