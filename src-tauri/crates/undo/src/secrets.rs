//! Recognises secret files. Their copies are never shown, and they expire early.

use sightline_risk::is_secret_path;

use crate::disk::HEADER_BYTES;

/// Whether the file at `path`, which is relative to the project's root, is a secret file.
///
/// A private key says what it is in its first line. An ignored file is searched whole, because
/// keeping a secret is a usual reason to ignore a file.
pub fn is_secret_file(path: &str, content: &[u8], is_ignored: bool) -> bool {
    let header = String::from_utf8_lossy(&content[..content.len().min(HEADER_BYTES)]);
    is_secret_path(path)
        || sightline_mask::has_private_key_header(&header)
        || (is_ignored && contains_secret(content))
}

/// Whether `content` is text with a key, a token or a password in it.
pub fn contains_secret(content: &[u8]) -> bool {
    !content.contains(&0)
        && !sightline_mask::find_secrets(&String::from_utf8_lossy(content)).is_empty()
}
