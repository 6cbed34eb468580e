//! Saves a text file without losing anyone's change to it.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use sightline_model::{Error, ProjectPath, Result};
use sightline_support::sha256_hex;
use tempfile::NamedTempFile;

use crate::attributes;
use crate::document::{Content, DiskFile, Edits, Found, MAX_TEXT_MEBIBYTES, Version};
use crate::text::Text;

/// Refuses unless the file on disk has the bytes of the version `replacing`, which is empty for no file.
pub fn save(root: &Path, path: &ProjectPath, edits: Edits, replacing: &str) -> Result<DiskFile> {
    let failed = Error::file_failed("save", path.readable().as_ref());
    let unchanged = || {
        let found = Found::at(root, path)?.map(|found| {
            let bytes = found.bytes(path, MAX_TEXT_MEBIBYTES)?;
            let text = Text::decode(&bytes);
            Ok::<_, Error>((Version::of(&bytes, &text, &found.metadata).to_string(), found, text))
        });
        match found.transpose()? {
            None if replacing.is_empty() => Ok(None),
            Some((version, found, text)) if Version::have_same_bytes(&version, replacing) => {
                Ok(Some((found, text)))
            }
            _ => Err(Error::FileChanged { path: path.readable() }),
        }
    };
    let encode = |form: &Text| match form.encode(&edits.text) {
        bytes if bytes.len() as u64 <= MAX_TEXT_MEBIBYTES << 20 => Ok(bytes),
        _ => Err(Error::FileTooLarge { path: path.readable(), mebibytes: MAX_TEXT_MEBIBYTES }),
    };

    let (bytes, file) = match unchanged()? {
        Some((found, form)) => {
            found.check_editable(path, &form)?;
            let bytes = encode(&form)?;
            let last_step = prepare(&found, &bytes).map_err(&failed)?;
            // Encoding and syncing take time, in which another program may have written.
            unchanged()?;
            let file = last_step().map_err(&failed)?;
            (bytes, file)
        }
        None => {
            let former: Version = serde_json::from_str(&edits.base).unwrap_or_default();
            let bytes = encode(&Text::decode(&former.specimen))?;
            let target = with_its_folders(root, path)?;
            let ready = written_beside(&target, &bytes, system::permissions(former.mode));
            let file = ready.and_then(|it| Ok(it.persist_noclobber(&target)?)).map_err(&failed)?;
            (bytes, file)
        }
    };
    let version = Version::of(&bytes, &Text::decode(&bytes), &file.metadata().map_err(&failed)?);
    Ok(DiskFile {
        version: version.to_string(),
        content: Content::Text { text: edits.text, read_only: None },
    })
}

/// The last step of a save, with all that is slow already done.
type LastStep<'a> = Box<dyn FnOnce() -> io::Result<File> + 'a>;

fn prepare<'a>(found: &'a Found, bytes: &'a [u8]) -> io::Result<LastStep<'a>> {
    // A rename needs no permission on the file itself, so this is what asks for it.
    let mut file = File::options().write(true).open(&found.real)?;
    if system::has_other_names(&found.metadata) {
        // A rename would part it from them. Should this be cut short, the edits are still in the
        // database.
        return Ok(Box::new(move || {
            // What needs new room goes first, so that a full disk leaves the old text whole.
            let length = found.metadata.len();
            let (head, tail) = bytes.split_at(bytes.len().min(length as usize));
            file.seek(SeekFrom::End(0))?;
            file.write_all(tail).inspect_err(|_| drop(file.set_len(length)))?;
            file.rewind()?;
            file.write_all(head)?;
            file.set_len(bytes.len() as u64)?;
            file.sync_all().map(|()| file)
        }));
    }
    let ready = written_beside(&found.real, bytes, Some(found.metadata.permissions()))?;
    attributes::keep(ready.as_file(), &found.real);
    Ok(Box::new(|| Ok(ready.persist(&found.real)?)))
}

fn written_beside(
    target: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    let mut file =
        NamedTempFile::with_prefix_in(prefix_for(target), target.parent().unwrap_or(target))?;
    if let Some(permissions) = permissions {
        // Some file systems have no modes.
        let _ = file.as_file().set_permissions(permissions);
    }
    file.write_all(bytes)?;
    file.as_file().sync_all().map(|()| file)
}

fn prefix_for(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().as_encoded_bytes();
    format!(".sightline-{}-", &sha256_hex(name)[..12])
}

/// Removes what a save of this file left beside it when the app was killed.
pub fn tidy(root: &Path, path: &ProjectPath) {
    let Ok(target) = path.resolve(root).or_else(|_| path.entry(root)) else { return };
    let prefix = prefix_for(&target);
    for entry in target.parent().into_iter().flat_map(fs::read_dir).flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Where a deleted file goes, once the folders that went with it are there again.
fn with_its_folders(root: &Path, path: &ProjectPath) -> Result<PathBuf> {
    let folders: Vec<_> = path.ancestors().skip(1).collect();
    for folder in folders.iter().rev().filter(|folder| !folder.unresolved(root).exists()) {
        let real = folder.entry(root)?;
        fs::create_dir(&real).map_err(Error::file_failed("create", &real))?;
    }
    path.entry(root)
}

#[cfg(unix)]
mod system {
    use std::fs::{Metadata, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    pub fn has_other_names(file: &Metadata) -> bool {
        file.nlink() > 1
    }

    pub fn permissions(mode: Option<u32>) -> Option<Permissions> {
        Some(Permissions::from_mode(mode.unwrap_or(0o644)))
    }
}

/// The standard library tells none of this on Windows, where a new file inherits its folder's rights.
#[cfg(windows)]
mod system {
    use std::fs::{Metadata, Permissions};

    pub fn has_other_names(_: &Metadata) -> bool {
        false
    }

    pub fn permissions(_: Option<u32>) -> Option<Permissions> {
        None
    }
}
