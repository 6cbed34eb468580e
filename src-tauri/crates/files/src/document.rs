//! Reads a file for the viewer.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use sightline_model::{Error, ErrorInfo, ProjectPath, Result};
use ts_rs::TS;

use crate::regular_file::RegularFile;
use crate::text::DecodedText;
use crate::version::TextVersion;

pub(crate) const MAX_TEXT_MEBIBYTES: u64 = 8;
const MAX_MEDIA_MEBIBYTES: u64 = 32;

/// The media types by extension. SVG is not here, because the viewer draws it from its text.
const MEDIA_TYPES: [(&str, &str); 9] = [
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
    /// The version changes whenever the content or the mode does. It is empty for a missing file.
    pub version: String,
    pub content: Content,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Content {
    /// The text's line ends are LF, whatever they are on disk.
    Text {
        text: String,
        read_only: Option<ErrorInfo>,
    },
    Media {
        mime: &'static str,
        base64: String,
    },
    /// The file is binary or too large.
    Unshown {
        reason: ErrorInfo,
    },
    Missing,
}

/// Text that has not been saved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Edits {
    pub text: String,
    /// The version of the file that the text began from. This is JSON, in which `undone` is true if
    /// an undo has since changed the file and the text couldn't follow.
    pub base: String,
}

impl Edits {
    /// Takes the file's current version as the base, if it has the bytes that the edits began from.
    pub fn rebased_on(mut self, file: &DiskFile) -> Self {
        if TextVersion::have_same_bytes(&self.base, &file.version) {
            self.base.clone_from(&file.version);
        }
        self
    }
}

/// Reads a file for the viewer, or returns `None` if it is still at the version `known`.
pub fn read(root: &Path, path: &ProjectPath, known: Option<&str>) -> Result<Option<DiskFile>> {
    let unless_known = |version: String, content: &dyn Fn() -> Result<Content>| {
        if known == Some(&version) {
            return Ok(None);
        }
        Ok(Some(DiskFile { version, content: content()? }))
    };
    let Some(file) = RegularFile::find(root, path)? else {
        return unless_known(String::new(), &|| Ok(Content::Missing));
    };
    // A file that isn't read as text has its length and time for a version.
    let cheap_version = format!("{} {:?}", file.metadata().len(), file.metadata().modified().ok());
    let unshown = |reason: Error| Content::Unshown { reason: reason.into() };

    if let Some(mime) = media_type(path) {
        return unless_known(cheap_version, &|| match file.read(MAX_MEDIA_MEBIBYTES) {
            Err(reason @ Error::FileTooLarge { .. }) => Ok(unshown(reason)),
            bytes => Ok(Content::Media { mime, base64: BASE64_STANDARD.encode(bytes?) }),
        });
    }
    let bytes = match file.read(MAX_TEXT_MEBIBYTES) {
        Err(reason @ Error::FileTooLarge { .. }) => {
            return unless_known(cheap_version, &|| Ok(unshown(reason.clone())));
        }
        bytes => bytes?,
    };
    let text = DecodedText::decode(&bytes);
    unless_known(TextVersion::of(&bytes, &text, file.metadata()).to_string(), &|| {
        Ok(match file.check_editable(&text) {
            Err(reason @ Error::FileBinary { .. }) => unshown(reason),
            editable => Content::Text {
                text: text.editable(),
                read_only: editable.err().map(ErrorInfo::from),
            },
        })
    })
}

fn media_type(path: &ProjectPath) -> Option<&'static str> {
    let (_, extension) = path.name().rsplit_once('.')?;
    let extension = extension.to_lowercase();
    MEDIA_TYPES.iter().find(|(known, _)| *known == extension).map(|(_, mime)| *mime)
}
