//! The changes of one or more records as the user sees them: one item a file, with renames paired.

use std::collections::{BTreeMap, HashMap};

use sightline_diff::{BlobId, ConflictResolution, FileState, count_changed_lines};
use sightline_model::{ChangeKind, ChangedFile, ProjectPath, Result};

use crate::changes::reversal::reverse_edit;
use crate::storage::blob_store::BlobStore;
use crate::storage::format::{PathChange, PathEdit};

/// One row of a list of changes.
pub struct ChangeItem {
    pub change: PathChange,
    pub renamed_from: Option<ProjectPath>,
}

/// What a removed file and a new one must have in common to count as a rename.
#[derive(PartialEq, Eq, Hash)]
struct RenameKey {
    content: BlobId,
    is_link: bool,
    /// The file's name, if that must stay the same.
    name: Option<String>,
    is_undone: bool,
}

impl ChangeItem {
    /// Makes the items for `changes`, which are in the order in which they were made.
    pub fn all_of(store: &BlobStore, changes: Vec<PathChange>) -> Result<Vec<Self>> {
        let mut by_path: BTreeMap<ProjectPath, Vec<PathChange>> = BTreeMap::new();
        for change in changes {
            by_path.entry(change.path.clone()).or_default().push(change);
        }
        let mut items = Vec::new();
        for mut changes in by_path.into_values() {
            let Some(last) = changes.pop() else { continue };
            let change = combine_changes(store, &changes, last)?;
            if !change.edits.is_empty() {
                items.push(Self { change, renamed_from: None });
            }
        }
        // A file that kept its name is the surer match, so those are paired first.
        pair_renames(&mut items, true);
        pair_renames(&mut items, false);
        Ok(items)
    }

    /// The edit from before the item's first edit to after its last.
    pub fn whole_edit(&self) -> PathEdit {
        PathEdit::spanning(&self.change.edits)
    }

    /// The item's path, and its former one if it was renamed.
    pub fn paths(&self) -> impl Iterator<Item = &ProjectPath> {
        std::iter::once(&self.change.path).chain(&self.renamed_from)
    }

    /// What `edit`, which is this item's or its reversal, does to the file.
    pub fn kind_of(&self, edit: PathEdit) -> ChangeKind {
        if self.renamed_from.is_some() {
            return ChangeKind::Renamed;
        }
        let Some(before) = edit.before else { return ChangeKind::Added };
        let Some(after) = edit.after else { return ChangeKind::Deleted };
        let is_only_mode =
            before.id() == after.id() && before.mode().is_some() && after.mode().is_some();
        // A database with the same content can have changed in its journal.
        if is_only_mode && self.change.journals.is_none() {
            ChangeKind::Mode
        } else {
            ChangeKind::Modified
        }
    }

    pub fn to_changed_file(&self) -> ChangedFile {
        let edit = self.whole_edit();
        ChangedFile {
            path: self.change.path.clone(),
            from: self.renamed_from.clone(),
            kind: self.kind_of(edit),
            folder: edit.after.or(edit.before).is_some_and(FileState::is_folder),
            lines: self.change.line_counts,
            origin: Some(self.change.origin),
            undone: self.change.is_undone,
        }
    }

    /// The key for pairing this item, which adds or removes `state`, or `None` if it can't be paired.
    fn rename_key(&self, state: FileState, needs_same_name: bool) -> Option<RenameKey> {
        let content = state.id()?;
        // Two files that are both empty are no evidence of a rename.
        let is_uninformative = !needs_same_name && content == BlobId::of(&[]);
        if is_uninformative || self.change.journals.is_some() {
            return None;
        }
        Some(RenameKey {
            content,
            is_link: matches!(state, FileState::Link { .. }),
            name: needs_same_name.then(|| self.change.path.name().to_owned()),
            is_undone: self.change.is_undone,
        })
    }
}

/// Makes one edit of consecutive `edits` wherever that meets no conflict. What others did between
/// them is then on both sides of that edit.
pub fn combine_edits(
    store: &BlobStore,
    edits: impl Iterator<Item = PathEdit>,
) -> Result<Vec<PathEdit>> {
    let mut combined: Vec<PathEdit> = Vec::new();
    for edit in edits {
        if let Some(last) = combined.last_mut() {
            let reversal = reverse_edit(store, *last, edit.before, ConflictResolution::KeepLater)?;
            if reversal.conflict.is_none() {
                *last = PathEdit { before: reversal.result, after: edit.after };
                continue;
            }
        }
        combined.push(edit);
    }
    combined.retain(|edit| edit.before != edit.after);
    Ok(combined)
}

/// How many lines `edits` add and remove in all, or `None` if the path has no lines.
pub fn line_counts(store: &BlobStore, edits: &[PathEdit]) -> Result<Option<(u32, u32)>> {
    let PathEdit { before, after } = PathEdit::spanning(edits);
    let has_content = before.and_then(FileState::id).or(after.and_then(FileState::id)).is_some();
    if !has_content || after == Some(FileState::TooLarge) {
        return Ok(None);
    }
    Ok(count_changed_lines(&store.content_of(before)?, &store.content_of(after)?))
}

/// Folds the `earlier` changes of a path into its `last` one.
fn combine_changes(
    store: &BlobStore,
    earlier: &[PathChange],
    mut last: PathChange,
) -> Result<PathChange> {
    if let Some(first) = earlier.iter().find(|change| change.journals.is_some()) {
        // A database is restored as a whole, to how it was before the first change.
        let before = PathEdit::spanning(&first.edits).before;
        last.edits = vec![PathEdit { before, ..PathEdit::spanning(&last.edits) }];
        last.journals.clone_from(&first.journals);
    } else if !earlier.is_empty() {
        let edits = earlier.iter().flat_map(|change| &change.edits).chain(&last.edits);
        last.edits = combine_edits(store, edits.copied())?;
        last.line_counts = line_counts(store, &last.edits)?;
        for change in earlier {
            last.weaken_origin(change.origin);
            last.is_marked_secret |= change.is_marked_secret;
        }
    }
    Ok(last)
}

/// Makes one renamed item of each removed file and a new one with the same content.
fn pair_renames(items: &mut Vec<ChangeItem>, needs_same_name: bool) {
    // The indices are in reverse, so that `pop` gives the first candidate.
    let mut removals: HashMap<RenameKey, Vec<usize>> = HashMap::new();
    for (index, item) in items.iter().enumerate().rev() {
        if let [PathEdit { before: Some(state), after: None }] = item.change.edits[..]
            && let Some(key) = item.rename_key(state, needs_same_name)
        {
            removals.entry(key).or_default().push(index);
        }
    }
    for index in 0..items.len() {
        if let [PathEdit { before: None, after: Some(state) }] = items[index].change.edits[..]
            && let Some(key) = items[index].rename_key(state, needs_same_name)
            && let Some(removal_index) = removals.get_mut(&key).and_then(Vec::pop)
        {
            let removal = items[removal_index].change.clone();
            items[removal_index].change.edits.clear();
            let item = &mut items[index];
            item.change.edits[0].before = PathEdit::spanning(&removal.edits).before;
            item.change.line_counts = Some((0, 0));
            item.change.weaken_origin(removal.origin);
            item.change.is_marked_secret |= removal.is_secret();
            item.renamed_from = Some(removal.path);
        }
    }
    items.retain(|item| !item.change.edits.is_empty());
}
