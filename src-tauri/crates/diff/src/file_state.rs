//! What is at one path: a file, a link or a folder.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sightline_locale::Phrase;
use sightline_model::{Error, OsPath, ProjectPath, Result};

use crate::blob_id::BlobId;

/// A file larger than this is not read, so it has neither a diff nor an undo.
pub const MAX_FILE_MEBIBYTES: u64 = 16;

/// The kind, content and permissions of a folder entry.
///
/// `undo.db` stores this type as JSON, so its serialised names must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FileState {
    #[serde(rename = "file")]
    File { id: BlobId, mode: u32 },
    /// A symbolic link. Its content is the path of its target.
    #[serde(rename = "link")]
    Link { id: BlobId },
    #[serde(rename = "folder")]
    Folder { mode: u32 },
    /// A file that has grown too large to be copied.
    #[serde(rename = "uncopied")]
    TooLarge,
}

/// One side of a diff: the state of a path with its content, or `None` if nothing was there.
pub type DiffSide = Option<(FileState, Vec<u8>)>;

impl FileState {
    /// The digest of the content, which a folder and a file that is too large don't have.
    pub fn id(self) -> Option<BlobId> {
        match self {
            Self::File { id, .. } | Self::Link { id } => Some(id),
            Self::Folder { .. } | Self::TooLarge => None,
        }
    }

    pub fn mode(self) -> Option<u32> {
        match self {
            Self::File { mode, .. } | Self::Folder { mode } => Some(mode),
            Self::Link { .. } | Self::TooLarge => None,
        }
    }

    pub fn is_folder(self) -> bool {
        matches!(self, Self::Folder { .. })
    }

    /// Reads the state and the content of the entry that has `metadata`. A link is never followed.
    pub fn read(path: &Path, metadata: &Metadata) -> io::Result<(Self, Vec<u8>)> {
        if metadata.is_dir() {
            return Ok((Self::Folder { mode: mode_of(metadata) }, Vec::new()));
        }
        if metadata.is_symlink() {
            let bytes = String::from(OsPath(fs::read_link(path)?)).into_bytes();
            return Ok((Self::Link { id: BlobId::of(&bytes) }, bytes));
        }
        if !metadata.is_file() {
            return Err(io::Error::other(Phrase::new("cause-not-file")));
        }
        let limit = MAX_FILE_MEBIBYTES << 20;
        if metadata.len() > limit {
            return Err(ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        // The file can have grown since its metadata was read.
        if bytes.len() as u64 > limit {
            return Err(ErrorKind::FileTooLarge.into());
        }
        Ok((Self::File { id: BlobId::of(&bytes), mode: mode_of(metadata) }, bytes))
    }

    /// Reads what is at `path` in a project. If a file or a link stands in place of one of the
    /// path's folders, nothing is there.
    pub fn at(root: &Path, path: &ProjectPath) -> Result<DiffSide> {
        if has_non_folder_ancestor(root, path) {
            return Ok(None);
        }
        let absolute = path.join_to(root);
        match absolute.symlink_metadata().and_then(|metadata| Self::read(&absolute, &metadata)) {
            Ok(entry) => Ok(Some(entry)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(Error::FileTooLarge {
                path: path.to_display_string(),
                mebibytes: MAX_FILE_MEBIBYTES,
            }),
            Err(error) => Err(Error::file_failed("read", &absolute)(error)),
        }
    }
}

/// Whether a file or a link stands in place of one of the folders that lead to `path`.
pub fn has_non_folder_ancestor(root: &Path, path: &ProjectPath) -> bool {
    path.ancestors().skip(1).any(|ancestor| {
        ancestor.join_to(root).symlink_metadata().is_ok_and(|metadata| !metadata.is_dir())
    })
}

/// Turns the content that `FileState::read` gives for a link back into the link's target.
pub fn link_target(content: &[u8]) -> PathBuf {
    OsPath::from(String::from_utf8_lossy(content).into_owned()).0
}

/// The permission bits of an entry.
#[cfg(unix)]
pub fn mode_of(metadata: &Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o7777
}

/// The Unix permission bits that stand for an entry's read-only flag.
#[cfg(windows)]
pub fn mode_of(metadata: &Metadata) -> u32 {
    if metadata.permissions().readonly() { 0o444 } else { 0o644 }
}
