//! The folder picker: lists one folder's subfolders at a bounded cost, and creates a folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use sightline_locale::Phrase;
use sightline_model::{Error, OsPath, Result, is_absolute, parse_typed_name};
use ts_rs::TS;

use crate::listing::is_folder;
use crate::natural_order::sort_naturally;
use crate::remote;

#[derive(Debug, Serialize, TS)]
pub struct PickerListing {
    pub path: OsPath,
    /// The folders from the root down to `path` itself.
    pub crumbs: Vec<PickerFolder>,
    pub folders: Vec<PickerFolder>,
    /// Whether the listing stopped at its limit, so that there may be more folders.
    pub truncated: bool,
    /// The drives on Windows. Other systems have none.
    pub drives: Vec<OsPath>,
}

#[derive(Debug, Serialize, TS)]
pub struct PickerFolder {
    pub name: OsPath,
    pub path: OsPath,
    pub hidden: bool,
}

/// The subfolders of `path` whose names contain `filter`, in any letter case.
pub fn list(path: &Path, filter: &str, max_entries: usize) -> Result<PickerListing> {
    let path = real_folder(path)?;
    let unreadable = |error| Error::directory_unreadable(&path, error);
    let mut candidates = Vec::new();
    for entry in fs::read_dir(&path).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        if entry.file_type().is_ok_and(|kind| kind.is_dir() || kind.is_symlink()) {
            candidates.push((entry.file_name(), entry));
        }
    }
    let (rows, truncated) = first_rows(candidates, filter, max_entries, is_folder);
    let folders = rows.into_iter().map(|(name, entry)| PickerFolder {
        hidden: is_hidden(&entry),
        name: OsPath(name.into()),
        path: OsPath(entry.path()),
    });
    Ok(PickerListing {
        folders: folders.collect(),
        truncated,
        crumbs: crumbs(&path),
        drives: drives(),
        path: OsPath(path),
    })
}

/// Creates one folder, and never its missing parents.
pub fn create(parent: &Path, name: &str) -> Result<OsPath> {
    let path = parent.join(name.trim());
    let shown = path.display().to_string();
    let create_error = |cause| Error::DirectoryCreateFailed { path: shown.clone(), cause };
    if !is_absolute(parent) {
        return Err(create_error(Phrase::new("cause-not-absolute").into()));
    }
    if parse_typed_name(name).is_none() {
        return Err(create_error(Phrase::new("cause-bad-name").into()));
    }
    match fs::create_dir(&path) {
        Ok(()) => Ok(OsPath(path)),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(Error::DirectoryExists { path: shown })
        }
        Err(error) => Err(create_error(error.into())),
    }
}

/// The canonical path of a folder. This fails unless the folder can be read.
pub fn real_folder(path: &Path) -> Result<PathBuf> {
    if !is_absolute(path) {
        remote::refuse(path)?;
        return Err(Error::directory_unreadable(path, Phrase::new("cause-not-absolute")));
    }
    dunce::canonicalize(path)
        .and_then(|real| fs::read_dir(&real).map(|_| real))
        .map_err(|error| Error::directory_unreadable(path, error))
}

/// The canonical path of a folder in which agents are to work, which must be readable and local.
pub fn project_folder(path: &Path) -> Result<PathBuf> {
    // The path is checked as it is written first, so that a web link can't make Windows sign in to
    // a server.
    remote::refuse(path)?;
    let real = real_folder(path)?;
    remote::refuse(&real)?;
    Ok(real)
}

/// The first `max_entries` folders among the candidates that match `filter`, and whether candidates
/// are left. Resolving a link can be slow, as on a network mount, so none is resolved past the limit.
fn first_rows<T>(
    mut candidates: Vec<(OsString, T)>,
    filter: &str,
    max_entries: usize,
    mut leads_to_folder: impl FnMut(&T) -> bool,
) -> (Vec<(OsString, T)>, bool) {
    let filter = filter.trim().to_lowercase();
    candidates.retain(|(name, _)| name.to_string_lossy().to_lowercase().contains(&filter));
    let mut rest = sort_naturally(candidates, |(name, _)| name).into_iter();
    let rows =
        rest.by_ref().filter(|(_, entry)| leads_to_folder(entry)).take(max_entries).collect();
    (rows, rest.next().is_some())
}

fn crumbs(path: &Path) -> Vec<PickerFolder> {
    let mut crumbs: Vec<_> = path
        .ancestors()
        .map(|folder| PickerFolder {
            name: OsPath(folder.file_name().unwrap_or(folder.as_os_str()).into()),
            path: OsPath(folder.to_owned()),
            hidden: false,
        })
        .collect();
    crumbs.reverse();
    crumbs
}

fn is_hidden(entry: &fs::DirEntry) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
        if entry
            .metadata()
            .is_ok_and(|metadata| metadata.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0)
        {
            return true;
        }
    }
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

#[cfg(windows)]
fn drives() -> Vec<OsPath> {
    // SAFETY: the call takes no arguments and returns a bit mask.
    #[expect(unsafe_code, reason = "probing each letter would wait on dead network drives")]
    let present = unsafe { windows::Win32::Storage::FileSystem::GetLogicalDrives() };
    let letters = ('A'..='Z').enumerate().filter(|(bit, _)| present >> bit & 1 == 1);
    letters.map(|(_, letter)| OsPath(format!("{letter}:\\").into())).collect()
}

#[cfg(not(windows))]
fn drives() -> Vec<OsPath> {
    Vec::new()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(sightline_test_support::seeded())]

        /// The reference sorts by number, filters, resolves every entry and then truncates.
        #[test]
        fn the_bound_matches_a_plain_sort_and_filter(
            entries in prop::collection::btree_map(0..400u32, any::<bool>(), 0..40),
            filter in "[dD]?[0-9]?",
            cap in 1..30usize,
        ) {
            let named = entries.iter().map(|(number, live)| (format!("d{number}"), *live));
            let matching: Vec<_> =
                named.clone().filter(|(name, _)| name.contains(&filter.to_lowercase())).collect();
            let live = matching.iter().enumerate().filter(|(_, (_, live))| *live);
            let expected: Vec<_> = live.clone().take(cap).map(|(_, (name, _))| name.as_str()).collect();
            let needed = live.clone().nth(cap - 1).map_or(matching.len(), |(index, _)| index + 1);

            let mut resolved = 0;
            let candidates = named.rev().map(|(name, live)| (name.into(), live)).collect();
            let (rows, truncated) = first_rows(candidates, &filter, cap, |live| {
                resolved += 1;
                *live
            });

            let names: Vec<_> = rows.iter().map(|(name, _)| name.to_str().unwrap()).collect();
            prop_assert_eq!(names, expected);
            prop_assert_eq!(resolved, needed);
            prop_assert_eq!(truncated, needed < matching.len());
        }
    }
}
