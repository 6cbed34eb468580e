//! A file in the viewer: reading it, and telling one version of it from another.

use std::fmt;
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use sightline_locale::Phrase;
use sightline_model::{Error, Problem, ProjectPath, Result};
use sightline_support::sha256_hex;
use ts_rs::TS;

use crate::text::Text;

pub(crate) const MAX_TEXT_MEBIBYTES: u64 = 8;
const MAX_MEDIA_MEBIBYTES: u64 = 32;

/// SVG is text, and the viewer draws it from that.
const MEDIA: [(&str, &str); 9] = [
    ("avif", "image/avif"),
    ("bmp", "image/bmp"),
    ("gif", "image/gif"),
    ("ico", "image/x-icon"),
    ("jpeg", "image/jpeg"),
    ("jpg", "image/jpeg"),
    ("pdf", "application/pdf"),
    ("png", "image/png"),
    ("webp", "image/webp"),
];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct DiskFile {
    /// Changes whenever the content or the mode does. Empty for a missing file.
    pub version: String,
    pub content: Content,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Content {
    /// Its line ends are LF, whatever they are on disk.
    Text {
        text: String,
        read_only: Option<Problem>,
    },
    Media {
        mime: &'static str,
        base64: String,
    },
    /// Binary, or too large.
    Unshown {
        reason: Problem,
    },
    Missing,
}

/// Text that has not been saved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Edits {
    pub text: String,
    /// The version of the file that it began from. It is JSON, in which `undone` is true if an undo
    /// has since changed the file and this text couldn't follow.
    pub base: String,
}

impl Edits {
    /// With the file's present version for their base, if that has the bytes that they began from.
    pub fn on(mut self, file: &DiskFile) -> Self {
        if Version::have_same_bytes(&self.base, &file.version) {
            self.base.clone_from(&file.version);
        }
        self
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct FileTabs {
    pub tabs: Vec<FileTab>,
    pub selected: Option<ProjectPath>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct FileTab {
    pub path: ProjectPath,
    /// Only glanced at: the next file that is opened takes its place.
    pub passing: bool,
    pub edited: bool,
}

/// `None` when the file is still the version `known`.
pub fn read(root: &Path, path: &ProjectPath, known: Option<&str>) -> Result<Option<DiskFile>> {
    let unless_known = |version: String, content: &dyn Fn() -> Result<Content>| {
        Ok(if known == Some(&version) {
            None
        } else {
            Some(DiskFile { version, content: content()? })
        })
    };
    let Some(found) = Found::at(root, path)? else {
        return unless_known(String::new(), &|| Ok(Content::Missing));
    };
    let stamp = format!("{} {:?}", found.metadata.len(), found.metadata.modified().ok());
    let unshown = |reason: Error| Content::Unshown { reason: reason.into() };

    let ending = path.name().rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
    if let Some(&(_, mime)) = MEDIA.iter().find(|(known, _)| Some(*known) == ending.as_deref()) {
        return unless_known(stamp, &|| match found.bytes(path, MAX_MEDIA_MEBIBYTES) {
            Err(reason @ Error::FileTooLarge { .. }) => Ok(unshown(reason)),
            bytes => Ok(Content::Media { mime, base64: BASE64_STANDARD.encode(bytes?) }),
        });
    }
    let bytes = match found.bytes(path, MAX_TEXT_MEBIBYTES) {
        Err(reason @ Error::FileTooLarge { .. }) => {
            return unless_known(stamp, &|| Ok(unshown(reason.clone())));
        }
        bytes => bytes?,
    };
    let text = Text::decode(&bytes);
    unless_known(Version::of(&bytes, &text, &found.metadata).to_string(), &|| {
        Ok(match found.check_editable(path, &text) {
            Err(reason @ Error::FileBinary { .. }) => unshown(reason),
            editable => Content::Text {
                text: text.editable(),
                read_only: editable.err().map(Problem::from),
            },
        })
    })
}

/// A text file's version. It also says enough of the file's form to make it again once it is gone.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Version {
    hash: String,
    /// One empty line, in the file's encoding and with its mark and its usual line end.
    pub specimen: Vec<u8>,
    /// On Windows, only whether it is read-only.
    pub mode: Option<u32>,
    /// In the base of unsaved edits: an undo has since changed the file, and they couldn't follow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    undone: bool,
}

impl Version {
    pub fn of(bytes: &[u8], text: &Text, metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let mode = std::os::unix::fs::MetadataExt::mode(metadata) & 0o777;
        #[cfg(windows)]
        let mode = metadata.permissions().readonly().into();
        Self { hash: sha256_hex(bytes), specimen: text.specimen(), mode: Some(mode), undone: false }
    }

    /// Whether two versions differ in their mode at most, which puts no edit in conflict.
    pub fn have_same_bytes(one: &str, other: &str) -> bool {
        let hash = |version| serde_json::from_str::<Self>(version).map(|it| it.hash);
        one == other || matches!((hash(one), hash(other)), (Ok(a), Ok(b)) if a == b)
    }

    pub fn marked_undone(base: &str) -> String {
        Self { undone: true, ..serde_json::from_str(base).unwrap_or_default() }.to_string()
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde_json::json!(self).fmt(out)
    }
}

/// A regular file inside the project, with links followed.
pub(crate) struct Found {
    pub real: PathBuf,
    pub metadata: Metadata,
}

impl Found {
    pub fn at(root: &Path, path: &ProjectPath) -> Result<Option<Self>> {
        if matches!(path.unresolved(root).try_exists(), Ok(false)) {
            return Ok(None);
        }
        let real = path.resolve(root)?;
        let metadata = fs::metadata(&real).map_err(Error::file_failed("read", &real))?;
        // Opening a pipe would wait for good.
        if !metadata.is_file() {
            return Err(Error::file_failed("read", &real)(Phrase::new("cause-not-a-file")));
        }
        Ok(Some(Self { real, metadata }))
    }

    pub fn bytes(&self, path: &ProjectPath, mebibytes: u64) -> Result<Vec<u8>> {
        let (limit, mut bytes) = (mebibytes << 20, Vec::new());
        if self.metadata.len() <= limit {
            let read = File::open(&self.real)
                .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
            if read.map_err(Error::file_failed("read", &self.real))? as u64 <= limit {
                return Ok(bytes);
            }
        }
        Err(Error::FileTooLarge { path: path.readable(), mebibytes })
    }

    pub fn check_editable(&self, path: &ProjectPath, text: &Text) -> Result<()> {
        let path = path.readable();
        if text.is_binary() {
            Err(Error::FileBinary { path })
        } else if text.malformed {
            Err(Error::FileNotText { path, encoding: text.encoding.name().to_owned() })
        } else if self.metadata.permissions().readonly() {
            Err(Error::FileReadOnly { path })
        } else {
            Ok(())
        }
    }
}
