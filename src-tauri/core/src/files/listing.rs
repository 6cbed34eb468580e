//! One folder of a project, as the tree shows it.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{OsPath, ProjectPath, order};
use crate::{Error, Result};

/// Folders sort first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum EntryKind {
    Folder,
    File,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct DirEntry {
    pub name: OsPath,
    pub kind: EntryKind,
}

/// Reads this one folder and nothing below it.
pub fn list(root: &Path, folder: &ProjectPath) -> Result<Vec<DirEntry>> {
    let path = folder.resolve(root)?;
    let unreadable = |error| Error::directory_unreadable(&path, error);
    let mut entries = Vec::new();
    for entry in fs::read_dir(&path).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let kind = if is_folder(&entry) { EntryKind::Folder } else { EntryKind::File };
        entries.push(DirEntry { name: OsPath(entry.file_name().into()), kind });
    }
    entries.sort_unstable_by(|a, b| {
        let by_name = || order::natural(a.name.0.as_os_str(), b.name.0.as_os_str());
        a.kind.cmp(&b.kind).then_with(by_name)
    });
    Ok(entries)
}

/// A link counts when it resolves to a folder. Only links cost a system call.
pub(super) fn is_folder(entry: &fs::DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir())
}
