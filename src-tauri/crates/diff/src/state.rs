//! What is at one path: a file, a link or a folder, known by a digest of its bytes.

use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD as BASE64;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sightline_locale::Phrase;
use sightline_model::{Error, OsPath, ProjectPath, Result};

/// A larger file is not covered.
pub const MAX_FILE_MEBIBYTES: u64 = 16;
/// A file says what kind it is within this many bytes.
pub const START_BYTES: usize = 256;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Id(pub [u8; 32]);

impl Id {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        BASE64.encode(id.0)
    }
}

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        BASE64.decode(&text).ok().and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or(text)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    File {
        id: Id,
        mode: u32,
    },
    /// Its bytes are the path that it leads to.
    Link {
        id: Id,
    },
    Folder {
        mode: u32,
    },
    /// A file that has grown too large to be copied.
    Uncopied,
}

impl State {
    pub fn id(self) -> Option<Id> {
        match self {
            Self::File { id, .. } | Self::Link { id } => Some(id),
            Self::Folder { .. } | Self::Uncopied => None,
        }
    }

    pub fn mode(self) -> Option<u32> {
        match self {
            Self::File { mode, .. } | Self::Folder { mode } => Some(mode),
            Self::Link { .. } | Self::Uncopied => None,
        }
    }

    pub fn is_folder(self) -> bool {
        matches!(self, Self::Folder { .. })
    }

    /// With its bytes. A link is never followed.
    pub fn read(path: &Path, found: &Metadata) -> io::Result<(Self, Vec<u8>)> {
        if found.is_dir() {
            return Ok((Self::Folder { mode: mode_of(found) }, Vec::new()));
        }
        if found.is_symlink() {
            let bytes = String::from(OsPath(fs::read_link(path)?)).into_bytes();
            return Ok((Self::Link { id: Id::of(&bytes) }, bytes));
        }
        if !found.is_file() {
            return Err(io::Error::other(Phrase::new("cause-not-file")));
        }
        let (limit, mut bytes) = (MAX_FILE_MEBIBYTES << 20, Vec::new());
        if found.len() <= limit {
            bytes.reserve(found.len() as usize + 1);
            fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        }
        if found.len().max(bytes.len() as u64) > limit {
            return Err(ErrorKind::FileTooLarge.into());
        }
        Ok((Self::File { id: Id::of(&bytes), mode: mode_of(found) }, bytes))
    }

    /// What is there now. Where a file or a link stands in place of one of its folders, nothing is.
    pub fn at(root: &Path, path: &ProjectPath) -> Result<Option<(Self, Vec<u8>)>> {
        if obstacle(root, path).is_some() {
            return Ok(None);
        }
        let place = path.unresolved(root);
        match place.symlink_metadata().and_then(|found| Self::read(&place, &found)) {
            Ok(read) => Ok(Some(read)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                Err(Error::FileTooLarge { path: path.readable(), mebibytes: MAX_FILE_MEBIBYTES })
            }
            Err(error) => Err(Error::file_failed("read", &place)(error)),
        }
    }
}

/// The outermost of the path's folders that is something else on disk.
pub fn obstacle(root: &Path, path: &ProjectPath) -> Option<ProjectPath> {
    let other =
        |it: &ProjectPath| it.unresolved(root).symlink_metadata().is_ok_and(|it| !it.is_dir());
    path.ancestors().skip(1).filter(other).last()
}

pub fn link_target(bytes: &[u8]) -> PathBuf {
    OsPath::from(String::from_utf8_lossy(bytes).into_owned()).0
}

pub fn mode_of(found: &Metadata) -> u32 {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::mode(found) & 0o7777;
    #[cfg(windows)]
    return if found.permissions().readonly() { 0o444 } else { 0o644 };
}

/// A digest of a file's size and times. A folder has none.
pub fn stamp_of(found: &Metadata) -> Option<u64> {
    let mut stamp = DefaultHasher::new();
    (found.len(), found.modified().ok(), changed_at(found), mode_of(found)).hash(&mut stamp);
    #[cfg(unix)]
    std::os::unix::fs::MetadataExt::ino(found).hash(&mut stamp);
    (!found.is_dir()).then(|| stamp.finish())
}

/// On Unix it is the time that no program can set.
pub fn changed_at(found: &Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    return {
        use std::os::unix::fs::MetadataExt;
        let since =
            std::time::Duration::new(found.ctime().try_into().ok()?, found.ctime_nsec() as u32);
        SystemTime::UNIX_EPOCH.checked_add(since)
    };
    #[cfg(windows)]
    return found.modified().ok().max(found.created().ok());
}

/// The first bytes of a file. There are none if it can't be read, or is something else.
pub fn start_of(file: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if file.is_file() {
        let _ =
            fs::File::open(file).and_then(|it| it.take(START_BYTES as u64).read_to_end(&mut start));
    }
    start
}
