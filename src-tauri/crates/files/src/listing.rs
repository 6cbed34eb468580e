//! What is in one folder of a project, and what a path leads to.

use std::fs;
use std::path::Path;

use serde::Serialize;
use sightline_model::{EntryKind, Error, OsPath, ProjectPath, Result};
use ts_rs::TS;

use crate::natural_order::sort_naturally;

/// The names in one folder, in natural order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Listing {
    pub folders: Vec<OsPath>,
    pub files: Vec<OsPath>,
}

/// An entry that exists in a project.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Located {
    pub path: ProjectPath,
    pub kind: EntryKind,
}

/// Reads this one folder and nothing below it.
pub fn list(root: &Path, folder: &ProjectPath) -> Result<Listing> {
    let path = folder.resolve(root).map_err(|error| match error {
        Error::FileFailed { path, cause, .. } => Error::DirectoryUnreadable { path, cause },
        other => other,
    })?;
    let unreadable = |error| Error::directory_unreadable(&path, error);
    let mut folders = Vec::new();
    let mut files = Vec::new();
    for entry in fs::read_dir(&path).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let group = if is_folder(&entry) { &mut folders } else { &mut files };
        group.push(OsPath(entry.file_name().into()));
    }
    let sorted = |names| sort_naturally(names, |name: &OsPath| name.0.as_os_str());
    Ok(Listing { folders: sorted(folders), files: sorted(files) })
}

/// The entry that an absolute path, or one relative to the root, leads to.
pub fn locate(root: &Path, path: &Path) -> Result<Located> {
    let outside = || Error::OutsideProject { path: path.display().to_string() };
    // A path in a reply may name a network share, which Windows would contact just to look.
    let joined = root.join(path);
    if cfg!(windows) && joined.components().next() != root.components().next() {
        return Err(outside());
    }
    let real = dunce::canonicalize(joined).map_err(Error::file_failed("read", path))?;
    let path = ProjectPath::relative_to(root, &real).ok_or_else(outside)?;
    Ok(Located { path, kind: EntryKind::from_is_folder(real.is_dir()) })
}

/// Whether an entry is a folder or a link to one. Only links cost a system call.
pub(crate) fn is_folder(entry: &fs::DirEntry) -> bool {
    entry
        .file_type()
        .is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && entry.path().is_dir()))
}
