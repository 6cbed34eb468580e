//! Reads folders, within one limit on the entries for a whole request.

use std::cell::Cell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::coverage::{Coverage, Recovery};
use crate::paths;
use crate::project::ProjectPaths;

/// How many entries of folders are read for one request.
const MAX_ENTRIES: usize = 400_000;

/// The error for a request that reaches more than [`MAX_ENTRIES`] entries.
#[derive(Clone, Copy)]
pub struct TooManyEntries;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FolderEntryKind {
    File,
    Folder,
    /// A link that isn't followed.
    Link,
}

/// The disk as one request sees it: the project, what git and Undo know of it, and its folders.
pub struct DiskReader<'a> {
    project: &'a ProjectPaths,
    coverage: &'a dyn Coverage,
    entries_left: Cell<usize>,
}

impl<'a> DiskReader<'a> {
    pub fn new(project: &'a ProjectPaths, coverage: &'a dyn Coverage) -> Self {
        Self { project, coverage, entries_left: Cell::new(MAX_ENTRIES) }
    }

    pub fn project(&self) -> &'a ProjectPaths {
        self.project
    }

    pub fn coverage(&self) -> &'a dyn Coverage {
        self.coverage
    }

    /// The entries of a folder, sorted by name. A folder that can't be read has no entries.
    pub fn entries(
        &self,
        folder: &Path,
    ) -> Result<Vec<(OsString, FolderEntryKind)>, TooManyEntries> {
        let mut entries = Vec::new();
        if !paths::is_folder(folder) {
            return Ok(entries);
        }
        let Ok(listing) = folder.read_dir() else { return Ok(entries) };
        for entry in listing.flatten() {
            let entries_left = self.entries_left.get().checked_sub(1).ok_or(TooManyEntries)?;
            self.entries_left.set(entries_left);
            let kind = match entry.file_type() {
                Ok(file_type) if file_type.is_dir() => FolderEntryKind::Folder,
                Ok(file_type) if file_type.is_symlink() => FolderEntryKind::Link,
                _ => FolderEntryKind::File,
            };
            entries.push((entry.file_name(), kind));
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    /// Finds a file at or below `path` that neither Undo nor a build would bring back. The
    /// project's own `.git` doesn't count. A folder that is too big to read is returned in its
    /// files' place.
    pub fn find_unrecoverable(&self, path: &Path) -> Option<PathBuf> {
        let root = self.project.root();
        let git_folder = root.join(".git");
        let mut stack = vec![path.to_owned()];
        while let Some(path) = stack.pop() {
            if path == git_folder
                || (path != root && self.coverage.recovery(&path) != Recovery::None)
            {
                continue;
            }
            if !path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
                return Some(path);
            }
            let Ok(entries) = self.entries(&path) else { return Some(path) };
            stack.extend(entries.into_iter().rev().map(|(name, _)| path.join(name)));
        }
        None
    }
}
