//! Saves a text file without losing anyone's change to it.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use sightline_model::{Error, ProjectPath, Result};
use sightline_support::sha256_hex;
use tempfile::NamedTempFile;

use crate::attributes;
use crate::document::{Content, DiskFile, Edits, MAX_TEXT_MEBIBYTES};
use crate::regular_file::RegularFile;
use crate::text::DecodedText;
use crate::version::TextVersion;

/// A save for which all that is slow has been done.
enum PreparedSave {
    /// The new content is in this file, which will be renamed over the old one.
    Rename(NamedTempFile),
    /// The old file, which is open here, will be overwritten, because a rename would part it from
    /// its other hard links.
    InPlace(File),
}

/// Saves `edits`, but only if the file on disk has the bytes of the version `replacing`. That
/// version is empty if no file is expected.
pub fn save(root: &Path, path: &ProjectPath, edits: Edits, replacing: &str) -> Result<DiskFile> {
    let save_error = Error::file_failed("save", path.to_display_string().as_ref());
    let encode = |format: &DecodedText| {
        let bytes = format.encode(&edits.text);
        if bytes.len() as u64 > MAX_TEXT_MEBIBYTES << 20 {
            let mebibytes = MAX_TEXT_MEBIBYTES;
            return Err(Error::FileTooLarge { path: path.to_display_string(), mebibytes });
        }
        Ok(bytes)
    };

    let (bytes, saved) = match read_if_unchanged(root, path, replacing)? {
        Some((file, old_text)) => {
            file.check_editable(&old_text)?;
            let bytes = encode(&old_text)?;
            let prepared = PreparedSave::new(&file, &bytes).map_err(&save_error)?;
            // Encoding and syncing take time, in which another program may have written.
            read_if_unchanged(root, path, replacing)?;
            let saved = prepared.finish(&file, &bytes).map_err(&save_error)?;
            (bytes, saved)
        }
        None => {
            let former = TextVersion::parse_or_default(&edits.base);
            let bytes = encode(&former.format())?;
            let target = create_missing_folders(root, path)?;
            let saved = write_temporary(&target, &bytes, system::permissions(former.mode()))
                .and_then(|temporary| Ok(temporary.persist_noclobber(&target)?))
                .map_err(&save_error)?;
            (bytes, saved)
        }
    };
    let metadata = saved.metadata().map_err(&save_error)?;
    Ok(DiskFile {
        version: TextVersion::of(&bytes, &DecodedText::decode(&bytes), &metadata).to_string(),
        content: Content::Text { text: edits.text, read_only: None },
    })
}

/// Removes the temporary files that a save of this file left when the app was killed.
pub fn remove_leftovers(root: &Path, path: &ProjectPath) {
    let Ok(target) = path.resolve(root).or_else(|_| path.resolve_entry(root)) else {
        return;
    };
    let Some(Ok(siblings)) = target.parent().map(fs::read_dir) else {
        return;
    };
    let prefix = temporary_prefix(&target);
    for entry in siblings.flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
            && let Err(error) = fs::remove_file(entry.path())
        {
            tracing::warn!(kind = ?error.kind(), "a save's temporary file was not removed");
        }
    }
}

/// Reads the file, and fails with `FileChanged` unless it has the bytes of the version `expected`.
/// Returns `None` if there is no file and none was expected.
fn read_if_unchanged(
    root: &Path,
    path: &ProjectPath,
    expected: &str,
) -> Result<Option<(RegularFile, DecodedText)>> {
    let changed = || Err(Error::FileChanged { path: path.to_display_string() });
    let Some(file) = RegularFile::find(root, path)? else {
        return if expected.is_empty() { Ok(None) } else { changed() };
    };
    let bytes = file.read(MAX_TEXT_MEBIBYTES)?;
    let text = DecodedText::decode(&bytes);
    let version = TextVersion::of(&bytes, &text, file.metadata()).to_string();
    if TextVersion::have_same_bytes(&version, expected) {
        Ok(Some((file, text)))
    } else {
        changed()
    }
}

impl PreparedSave {
    fn new(old: &RegularFile, bytes: &[u8]) -> io::Result<Self> {
        // A rename needs no permission on the file itself, so opening it is what checks that.
        let file = File::options().write(true).open(old.real_path())?;
        if system::has_other_hard_links(old.metadata()) {
            return Ok(Self::InPlace(file));
        }
        let temporary =
            write_temporary(old.real_path(), bytes, Some(old.metadata().permissions()))?;
        attributes::preserve(temporary.as_file(), old.real_path());
        Ok(Self::Rename(temporary))
    }

    fn finish(self, old: &RegularFile, bytes: &[u8]) -> io::Result<File> {
        match self {
            Self::Rename(temporary) => Ok(temporary.persist(old.real_path())?),
            Self::InPlace(file) => overwrite(file, old.metadata().len(), bytes),
        }
    }
}

/// Writes `bytes` over a file. Should this be cut short, the edits are still in the database.
fn overwrite(mut file: File, old_length: u64, bytes: &[u8]) -> io::Result<File> {
    // The part that needs new space is written first, so that a full disk leaves the old text whole.
    let (head, tail) = bytes.split_at(bytes.len().min(old_length as usize));
    file.seek(SeekFrom::End(0))?;
    if let Err(error) = file.write_all(tail) {
        // The error of the write matters more than one of cleaning up.
        let _ = file.set_len(old_length);
        return Err(error);
    }
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()?;
    Ok(file)
}

/// Writes `bytes` to a new temporary file in the folder of `target`.
fn write_temporary(
    target: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    let mut file = NamedTempFile::with_prefix_in(temporary_prefix(target), folder)?;
    if let Some(permissions) = permissions {
        // Some file systems have no modes.
        let _ = file.as_file().set_permissions(permissions);
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn temporary_prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().as_encoded_bytes();
    format!(".sightline-{}-", &sha256_hex(name)[..12])
}

/// Creates the folders that were deleted along with a file, and returns where the file goes.
fn create_missing_folders(root: &Path, path: &ProjectPath) -> Result<PathBuf> {
    let folders: Vec<_> = path.ancestors().skip(1).collect();
    for folder in folders.iter().rev().filter(|folder| !folder.join_to(root).exists()) {
        let real = folder.resolve_entry(root)?;
        fs::create_dir(&real).map_err(Error::file_failed("create", &real))?;
    }
    path.resolve_entry(root)
}

#[cfg(unix)]
mod system {
    use std::fs::{Metadata, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    pub fn has_other_hard_links(file: &Metadata) -> bool {
        file.nlink() > 1
    }

    pub fn permissions(mode: Option<u32>) -> Option<Permissions> {
        Some(Permissions::from_mode(mode.unwrap_or(0o644)))
    }
}

/// On Windows the standard library doesn't count hard links, and a new file inherits its folder's
/// rights.
#[cfg(windows)]
mod system {
    use std::fs::{Metadata, Permissions};

    pub fn has_other_hard_links(_: &Metadata) -> bool {
        false
    }

    pub fn permissions(_: Option<u32>) -> Option<Permissions> {
        None
    }
}
