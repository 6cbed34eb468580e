//! Writes planned edits to the project, and rolls back those that were written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sightline_diff::{FileState, has_non_folder_ancestor, link_target};
use sightline_files::attributes;
use sightline_model::{ChangeRecordId, Error, ProjectPath, Result};

use crate::storage::blob_store::BlobStore;
use crate::storage::format::PathEdit;
use crate::undoing::planner::PlannedEdits;

/// Writes the edits of one record.
pub struct EditWriter<'a> {
    store: &'a BlobStore,
    root: &'a Path,
    record: ChangeRecordId,
}

impl<'a> EditWriter<'a> {
    pub fn new(store: &'a BlobStore, root: &'a Path, record: ChangeRecordId) -> Self {
        Self { store, root, record }
    }

    /// Writes the edits, and stops with an error at a path that isn't as the plan found it.
    pub fn write(&self, edits: &PlannedEdits) -> Result<()> {
        for (path, edit) in ordered_steps(edits) {
            if !self.apply_step(path, edit)? {
                return Err(Error::PlanOutdated { path: path.to_display_string() });
            }
        }
        Ok(())
    }

    /// Reverses a `write` that failed or was cut short at any point. What someone has changed since
    /// stays. Every step is tried, and the first error is returned.
    pub fn roll_back(&self, edits: &PlannedEdits) -> Result<()> {
        let mut outcome = Ok(());
        for (path, edit) in ordered_steps(edits).into_iter().rev() {
            let step = self.roll_back_step(path, edit);
            outcome = outcome.and(step);
        }
        outcome
    }

    fn roll_back_step(&self, path: &ProjectPath, edit: PathEdit) -> Result<()> {
        if !has_non_folder_ancestor(self.root, path) {
            // Usually no temporary file was left.
            let _ = fs::remove_file(self.temporary_path(&path.join_to(self.root)));
        }
        match self.apply_step(path, PathEdit { before: edit.after, after: edit.before }) {
            Ok(_) => Ok(()),
            // A folder that this record created can have gained entries since.
            Err(_) if edit.before.is_none() && edit.after.is_some_and(FileState::is_folder) => {
                Ok(())
            }
            // A file that is too large to read was not written by this record.
            Err(Error::FileTooLarge { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Makes one step, which is a single rename, removal, new folder or change of mode. Returns
    /// false, having changed nothing, if the path isn't as `before` says.
    fn apply_step(&self, path: &ProjectPath, PathEdit { before, after }: PathEdit) -> Result<bool> {
        let target = path.join_to(self.root);
        let save_error = Error::file_failed("save", path.to_display_string().as_ref());
        if !self.is_as_expected(path, before)? {
            return Ok(false);
        }
        match (before, after) {
            (Some(FileState::Folder { .. }), None) => {
                fs::remove_dir(&target).map_err(&save_error)?
            }
            (_, None) => system::remove(&target).map_err(&save_error)?,
            (_, Some(FileState::Folder { mode })) => {
                if before.is_none() {
                    fs::create_dir(&target).map_err(&save_error)?;
                }
                system::set_mode(&target, mode);
            }
            (_, Some(state)) => {
                let temporary = self.temporary_path(&target);
                let content = self.store.content_of(after)?;
                write_replacement(&temporary, &target, state, &content).map_err(&save_error)?;
                // Syncing takes time, in which another program may have written.
                if !self.is_as_expected(path, before)? {
                    fs::remove_file(temporary).map_err(&save_error)?;
                    return Ok(false);
                }
                fs::rename(temporary, &target).map_err(&save_error)?;
            }
        }
        Ok(true)
    }

    /// Whether `expected` is at the path. One folder is as good as another, whatever their modes.
    fn is_as_expected(&self, path: &ProjectPath, expected: Option<FileState>) -> Result<bool> {
        let current = FileState::at(self.root, path)?.map(|(state, _)| state);
        let are_folders =
            current.is_some_and(FileState::is_folder) && expected.is_some_and(FileState::is_folder);
        Ok((current == expected || are_folders) && !has_non_folder_ancestor(self.root, path))
    }

    /// Where a file is written before it is renamed to `target`. The name depends only on the
    /// record, so that a file left by a crash can be found.
    fn temporary_path(&self, target: &Path) -> PathBuf {
        target.with_file_name(format!(".sightline-{}", self.record.0))
    }
}

/// Orders edits so that each can be made: first the removals from the inside out, then the rest from
/// the outside in. Turning a file into a folder, or the reverse, takes a step of each kind.
fn ordered_steps(edits: &PlannedEdits) -> Vec<(&ProjectPath, PathEdit)> {
    let needs_removal = |edit: &PathEdit| {
        edit.before.is_some()
            && edit.before.map(FileState::is_folder) != edit.after.map(FileState::is_folder)
    };
    let mut steps = Vec::new();
    for (path, edit) in edits.iter().rev().filter(|(_, edit)| needs_removal(edit)) {
        steps.push((path, PathEdit { after: None, ..*edit }));
    }
    for (path, edit) in edits.iter().filter(|(_, edit)| edit.after.is_some()) {
        let before = if needs_removal(edit) { None } else { edit.before };
        steps.push((path, PathEdit { before, ..*edit }));
    }
    steps
}

/// Creates at `temporary` the file or link that will replace `target`.
fn write_replacement(
    temporary: &Path,
    target: &Path,
    state: FileState,
    content: &[u8],
) -> io::Result<()> {
    let Some(mode) = state.mode() else { return system::link(&link_target(content), temporary) };
    let mut file = File::create_new(temporary)?;
    attributes::preserve(&file, target);
    system::set_mode(temporary, mode);
    file.write_all(content)?;
    file.sync_all()
}

/// The file operations of Unix. `set_mode` ignores errors, because some file systems have no modes.
#[cfg(unix)]
mod system {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::{io, path::Path};

    pub fn set_mode(path: &Path, mode: u32) {
        let _ = fs::set_permissions(path, Permissions::from_mode(mode));
    }

    pub fn link(target: &Path, path: &Path) -> io::Result<()> {
        symlink(target, path)
    }

    pub fn remove(path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }
}

#[cfg(windows)]
mod system {
    use std::fs;
    use std::os::windows::fs::{symlink_dir, symlink_file};
    use std::{io, path::Path};

    pub fn set_mode(path: &Path, mode: u32) {
        if let Ok(mut permissions) = path.metadata().map(|metadata| metadata.permissions()) {
            permissions.set_readonly(mode & 0o200 == 0);
            let _ = fs::set_permissions(path, permissions);
        }
    }

    pub fn link(target: &Path, path: &Path) -> io::Result<()> {
        if path.with_file_name("").join(target).is_dir() {
            symlink_dir(target, path)
        } else {
            symlink_file(target, path)
        }
    }

    /// A link to a folder is removed as a folder is.
    pub fn remove(path: &Path) -> io::Result<()> {
        if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }
}
