//! Works out what an undo must write, given the files as they are. Nothing in the project is
//! written here.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use sightline_diff::{ConflictResolution, FileState, Overlap, has_non_folder_ancestor};
use sightline_model::{Error, ProjectPath, Result};
use sightline_support::sha256_hex;

use crate::changes::items::ChangeItem;
use crate::changes::reversal::{Reversal, UndoConflict, reverse_edits};
use crate::databases::{self, JOURNAL_SUFFIXES};
use crate::storage::blob_store::BlobStore;
use crate::storage::format::PathEdit;
use crate::undoing::plan::UndoChoice;

/// What is at each path, and what is to be there.
pub type PlannedEdits = BTreeMap<ProjectPath, PathEdit>;

pub struct UndoPlanner<'a> {
    store: &'a BlobStore,
    root: &'a Path,
}

/// What an undo writes, and what that makes of the chosen paths.
#[derive(Default)]
pub struct PlannedUndo {
    pub edits: PlannedEdits,
    /// The paths that the undo leaves without any of their change.
    pub fully_undone: BTreeSet<ProjectPath>,
    /// The paths that keep some of their change.
    pub partly_undone: BTreeSet<ProjectPath>,
}

/// What reversing one item takes.
pub struct ItemReversal {
    /// The edit from what is at the item's path to its undone state. A rename puts that state at
    /// another path.
    pub content_edit: PathEdit,
    pub edits: PlannedEdits,
    pub conflict: Option<UndoConflict>,
    pub overlaps: Vec<Overlap>,
    /// A digest of what is on disk at the item's paths.
    pub version: String,
}

impl<'a> UndoPlanner<'a> {
    pub fn new(store: &'a BlobStore, root: &'a Path) -> Self {
        Self { store, root }
    }

    /// Plans the undo of the chosen items, with the folders that come and go along with them. Fails
    /// if a file has changed since the preview.
    pub fn plan(&self, items: &[ChangeItem], choices: &[UndoChoice]) -> Result<PlannedUndo> {
        let listed = items.iter().filter(|item| !item.change.is_implied);
        let listed: HashMap<_, _> = listed.map(|item| (&item.change.path, item)).collect();
        let mut undo = PlannedUndo::default();
        let mut ancestors = BTreeSet::new();
        for choice in choices {
            let outdated = || Error::PlanOutdated { path: choice.path.to_display_string() };
            let item = listed.get(&choice.path).ok_or_else(outdated)?;
            let reversal = self.reverse(item, choice.resolution)?;
            if reversal.version != choice.version {
                return Err(outdated());
            }
            // Where the later lines are kept, some of the change stays and can still be undone.
            let is_full = matches!(reversal.conflict, None | Some(UndoConflict::Database))
                || choice.resolution == ConflictResolution::Restore;
            if is_full {
                undo.fully_undone.extend(item.paths().cloned());
            } else if !reversal.edits.is_empty() {
                undo.partly_undone.extend(item.paths().cloned());
            }
            undo.edits.extend(reversal.edits);
            ancestors.extend(item.paths().flat_map(ProjectPath::ancestors));
        }
        for item in items.iter().filter(|item| item.change.is_implied) {
            let path = &item.change.path;
            let PathEdit { before, after } = item.whole_edit();
            if ancestors.contains(path) && self.read_current(path).is_ok_and(|state| state == after)
            {
                undo.edits.entry(path.clone()).or_insert(PathEdit { before: after, after: before });
            }
        }
        Ok(PlannedUndo { edits: self.adjust_folders(undo.edits)?, ..undo })
    }

    pub fn reverse(
        &self,
        item: &ChangeItem,
        resolution: ConflictResolution,
    ) -> Result<ItemReversal> {
        let path = &item.change.path;
        if let Some(journals) = &item.change.journals {
            return self.reverse_database(path, item.whole_edit(), journals);
        }
        let current = self.read_current(path)?;
        let Reversal { result, mut conflict, overlaps } =
            reverse_edits(self.store, &item.change.edits, current, resolution)?;

        let content_edit = PathEdit { before: current, after: result };
        let mut edits = PlannedEdits::new();
        if let Some(old_path) = &item.renamed_from {
            // Where letter case doesn't count, both names lead to the one file.
            let differs_in_case_only =
                old_path.as_encoded().to_lowercase() == path.as_encoded().to_lowercase();
            let occupant = self
                .read_current(old_path)?
                .filter(|state| !(differs_in_case_only && Some(*state) == current));
            if occupant.is_some() {
                conflict = current.is_some().then_some(UndoConflict::Taken);
            }
            if occupant.is_none()
                || (current.is_some() && resolution == ConflictResolution::Restore)
            {
                edits.insert(path.clone(), PathEdit { before: current, after: None });
                edits.insert(old_path.clone(), PathEdit { before: occupant, after: result });
            }
        } else {
            edits.insert(path.clone(), content_edit);
        }
        let at_old_path = item.renamed_from.as_ref().map(|old_path| self.read_current(old_path));
        let version = sha256_hex(format!("{:?}", (current, at_old_path)).as_bytes());
        edits.retain(|_, edit| edit.before != edit.after);
        Ok(ItemReversal { content_edit, edits, conflict, overlaps, version })
    }

    /// Keeps the folders that won't be empty and adds those that are missing. Fails with `InTheWay`
    /// if an entry stands where another must go.
    pub fn adjust_folders(&self, mut edits: PlannedEdits) -> Result<PlannedEdits> {
        self.keep_non_empty_folders(&mut edits)?;
        self.add_missing_folders(&mut edits)?;
        Ok(edits)
    }

    /// Reads what is at a path, and stores its content so that whatever replaces it can be reversed.
    pub fn read_current(&self, path: &ProjectPath) -> Result<Option<FileState>> {
        match FileState::at(self.root, path) {
            Err(Error::FileTooLarge { path, mebibytes }) => {
                Err(Error::LargeInTheWay { path, mebibytes })
            }
            side => self.store.put_side(&side?),
        }
    }

    /// Restores a database whole. Whatever has happened to it since goes too, and so does a journal
    /// that it has gained.
    fn reverse_database(
        &self,
        path: &ProjectPath,
        recorded: PathEdit,
        journals: &[PathEdit],
    ) -> Result<ItemReversal> {
        if databases::is_open(&path.join_to(self.root)) {
            return Err(Error::DatabaseOpen { path: path.to_display_string() });
        }
        let content_edit = PathEdit { before: self.read_current(path)?, after: recorded.before };
        let mut edits = PlannedEdits::from([(path.clone(), content_edit)]);
        for (suffix, journal) in JOURNAL_SUFFIXES.iter().zip(journals) {
            let journal_path = databases::journal_path(path, suffix)?;
            let current = self.read_current(&journal_path)?;
            edits.insert(journal_path, PathEdit { before: current, after: journal.before });
        }
        let version = sha256_hex(format!("{edits:?}").as_bytes());
        edits.retain(|_, edit| edit.before != edit.after);
        let conflict = (!edits.is_empty()).then_some(UndoConflict::Database);
        Ok(ItemReversal { content_edit, edits, conflict, overlaps: Vec::new(), version })
    }

    fn keep_non_empty_folders(&self, edits: &mut PlannedEdits) -> Result<()> {
        // Inner folders come first, because one that stays keeps its parent too.
        for (path, edit) in edits.clone().into_iter().rev() {
            if !is_folder(edit.before) || is_folder(edit.after) {
                continue;
            }
            let absolute = path.join_to(self.root);
            let entries = fs::read_dir(&absolute).map_err(Error::file_failed("read", &absolute))?;
            let is_removed = |child| edits.get(&child).is_some_and(|edit| edit.after.is_none());
            if entries.flatten().all(|entry| is_removed(path.child(&entry.file_name()))) {
                continue;
            }
            if edit.after.is_some() {
                return Err(Error::InTheWay { path: path.to_display_string() });
            }
            edits.remove(&path);
        }
        Ok(())
    }

    fn add_missing_folders(&self, edits: &mut PlannedEdits) -> Result<()> {
        let written = edits.iter().filter(|(_, edit)| edit.after.is_some());
        let needed: BTreeSet<_> = written.flat_map(|(path, _)| path.ancestors().skip(1)).collect();
        // A new folder gets the permissions of the project's own.
        let root = ProjectPath::default();
        let restored_root = edits.get(&root).and_then(|edit| edit.after);
        let new_folder =
            self.read_current(&root)?.or(restored_root).ok_or(Error::ProjectMissing)?;
        for folder in needed {
            let is_missing = has_non_folder_ancestor(self.root, &folder)
                || folder.join_to(self.root).symlink_metadata().is_err();
            match edits.get_mut(&folder) {
                Some(edit) if edit.after.is_none() => edit.after = Some(new_folder),
                Some(edit) if is_folder(edit.after) => {}
                None if is_missing => {
                    edits.insert(folder, PathEdit { before: None, after: Some(new_folder) });
                }
                None if is_folder(self.read_current(&folder)?) => {}
                _ => return Err(Error::InTheWay { path: folder.to_display_string() }),
            }
        }
        Ok(())
    }
}

fn is_folder(state: Option<FileState>) -> bool {
    state.is_some_and(FileState::is_folder)
}
