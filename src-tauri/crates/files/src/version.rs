//! Tells one version of a text file from another.

use std::fmt;
use std::fs::Metadata;

use serde::{Deserialize, Serialize};
use sightline_support::sha256_hex;

use crate::text::DecodedText;

/// A text file's version, with enough of its form to create the file again once it is gone.
///
/// Clients hold this as a string of JSON, and it is stored with unsaved edits, so its serialised
/// names must not change.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct TextVersion {
    hash: String,
    /// One empty line, with the file's encoding, byte order mark and usual line end.
    #[serde(rename = "specimen")]
    format_sample: Vec<u8>,
    /// The permission bits. On Windows this is 1 for a read-only file, and otherwise 0.
    mode: Option<u32>,
    /// Whether this version is the base of unsaved edits, and an undo has changed the file in a way
    /// that they couldn't follow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    undone: bool,
}

impl TextVersion {
    pub fn of(bytes: &[u8], text: &DecodedText, metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let mode = std::os::unix::fs::MetadataExt::mode(metadata) & 0o777;
        #[cfg(windows)]
        let mode = metadata.permissions().readonly().into();
        Self {
            hash: sha256_hex(bytes),
            format_sample: text.format_sample(),
            mode: Some(mode),
            undone: false,
        }
    }

    /// Reads a version from its string. Any other string gives that of a plain UTF-8 file.
    pub fn parse_or_default(version: &str) -> Self {
        serde_json::from_str(version).unwrap_or_default()
    }

    /// Whether two versions differ in their mode at most, which puts no edit in conflict.
    pub fn have_same_bytes(one: &str, other: &str) -> bool {
        let hash = |version| serde_json::from_str::<Self>(version).map(|parsed| parsed.hash);
        one == other || matches!((hash(one), hash(other)), (Ok(left), Ok(right)) if left == right)
    }

    /// The version `base`, with the mark that an undo has changed its file.
    pub fn marked_undone(base: &str) -> String {
        Self { undone: true, ..Self::parse_or_default(base) }.to_string()
    }

    /// A text with the file's encoding, byte order mark and usual line end.
    pub fn format(&self) -> DecodedText {
        DecodedText::decode(&self.format_sample)
    }

    pub fn mode(&self) -> Option<u32> {
        self.mode
    }
}

impl fmt::Display for TextVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde_json::json!(self).fmt(out)
    }
}
