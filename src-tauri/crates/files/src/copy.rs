//! Copies files and folders into a project, or out of one.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sightline_locale::Phrase;
use sightline_model::{Error, Result};
use tokio_util::sync::CancellationToken;
use walkdir::WalkDir;

use crate::walk::MAX_ENTRIES;

/// Copying can be cancelled after each chunk of this size.
const CHUNK_BYTES: u64 = 8 << 20;

/// Copies `source` into `folder`, as `name (2)` if its name is taken, and returns the copy's path.
/// Links inside a folder are copied as links. A copy that fails or is cancelled is removed.
pub fn copy_into(source: &Path, folder: &Path, cancel: &CancellationToken) -> Result<PathBuf> {
    let _span = tracing::info_span!("copy").entered();
    let copy_error = Error::file_failed("copy", source);
    let real = dunce::canonicalize(source).map_err(&copy_error)?;
    if folder.starts_with(&real) {
        return Err(Error::IntoItself { path: source.display().to_string() });
    }
    let is_folder = real.is_dir();
    let copy = reserve(folder, source, is_folder).map_err(&copy_error)?;
    if let Err(error) = copy_tree(&real, &copy, cancel) {
        // The error of the copy matters more than one of cleaning up.
        let _ = if is_folder { fs::remove_dir_all(&copy) } else { fs::remove_file(&copy) };
        return Err(error);
    }
    Ok(copy)
}

/// Creates an empty file or folder in `folder`, under the first free variant of the name of `source`.
pub fn reserve(folder: &Path, source: &Path, is_folder: bool) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = folder.join(numbered_name(source, number, is_folder)?);
        let created =
            if is_folder { fs::create_dir(&path) } else { File::create_new(&path).map(drop) };
        match created {
            Ok(()) => return Ok(path),
            Err(_) if path.symlink_metadata().is_ok() => number += 1,
            Err(error) => return Err(error),
        }
    }
}

/// The name of `source` for number 1, and otherwise a name such as `notes (2).txt`.
fn numbered_name(source: &Path, number: u32, is_folder: bool) -> io::Result<OsString> {
    let name = source.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
    if number == 1 {
        return Ok(name.to_owned());
    }
    let extension = source.extension().filter(|_| !is_folder);
    let mut numbered = extension.and(source.file_stem()).unwrap_or(name).to_owned();
    numbered.push(format!(" ({number})"));
    if let Some(extension) = extension {
        numbered.push(".");
        numbered.push(extension);
    }
    Ok(numbered)
}

/// Copies the content of `source` into the empty file or folder `copy`.
fn copy_tree(source: &Path, copy: &Path, cancel: &CancellationToken) -> Result<()> {
    for (count, entry) in WalkDir::new(source).into_iter().enumerate() {
        if count > MAX_ENTRIES {
            return Err(Error::TooManyEntries {
                path: source.display().to_string(),
                limit: MAX_ENTRIES,
            });
        }
        let entry = entry.map_err(Error::file_failed("copy", source))?;
        let from = entry.path();
        let kind = entry.file_type();
        let mut to = copy.to_owned();
        to.extend(from.strip_prefix(source).into_iter().flatten());
        let copied = if kind.is_dir() {
            copy_folder(from, &to)
        } else if kind.is_symlink() {
            copy_link(from, &to)
        } else if kind.is_file() {
            // Two names that differ only in letter case can collide in the copy.
            let target = File::options().write(true).create_new(entry.depth() > 0).open(&to);
            target.and_then(|target| copy_file(from, target, cancel))
        } else {
            Err(io::Error::other(Phrase::new("cause-not-a-file")))
        };
        copied.map_err(Error::file_failed("copy", from))?;
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        // The mode is set before the folder is filled, so that a private folder stays private.
        // The owner always gets full access, which filling it needs.
        let mode = from.metadata()?.permissions().mode() | 0o700;
        let _ = fs::set_permissions(to, fs::Permissions::from_mode(mode));
    }
    #[cfg(windows)]
    let _ = from;
    Ok(())
}

fn copy_file(from: &Path, mut target: File, cancel: &CancellationToken) -> io::Result<()> {
    let source = File::open(from)?;
    // The mode is set first, so that a private file is never readable by others. Setting it fails
    // on a file system without modes.
    let _ = target.set_permissions(source.metadata()?.permissions());
    while !cancel.is_cancelled() {
        let copied_bytes = io::copy(&mut (&source).take(CHUNK_BYTES), &mut target)?;
        if copied_bytes == 0 {
            break;
        }
    }
    Ok(())
}

fn copy_link(from: &Path, to: &Path) -> io::Result<()> {
    let target = fs::read_link(from)?;
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, to);
    #[cfg(windows)]
    return if from.is_dir() {
        std::os::windows::fs::symlink_dir(target, to)
    } else {
        std::os::windows::fs::symlink_file(target, to)
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancelled_copy_leaves_nothing_behind() {
        let from = tempfile::tempdir().unwrap();
        let to = tempfile::tempdir().unwrap();
        fs::write(from.path().join("a"), "a").unwrap();
        let cancel = CancellationToken::new();
        cancel.cancel();

        for source in [from.path().to_owned(), from.path().join("a")] {
            assert_eq!(copy_into(&source, to.path(), &cancel), Err(Error::Cancelled));
        }

        assert_eq!(fs::read_dir(to.path()).unwrap().count(), 0);
    }
}
