//! Keeps secrets out of the passages of files that are shared without the user attaching them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use sightline_files::{Content, document};
use sightline_mask::{has_private_key_header, mask, mask_excerpt};
use sightline_model::ProjectPath;
use sightline_risk::is_secret_or_template_path;

/// A key file says what it is within this many bytes.
const HEAD_BYTES: u64 = 256;

/// Returns what may be shared of a passage of `file`. That is nothing for a file of secrets.
/// Otherwise it is all but the secrets, which the rest of the file helps to recognise. This reads
/// the disk.
pub(crate) fn shareable(root: &Path, file: &ProjectPath, passage: &str) -> Option<String> {
    if is_secret_file(root, file) {
        return None;
    }
    let masked =
        match document::read(root, file, None).ok().flatten().map(|document| document.content) {
            Some(Content::Text { text, .. }) => mask_excerpt(passage, &text),
            _ => mask(passage),
        };
    Some(masked.into_owned())
}

/// Whether a file holds secrets, going by its name, the name that its link leads to, or its being a
/// private key.
fn is_secret_file(root: &Path, file: &ProjectPath) -> bool {
    is_secret_or_template_path(&file.to_display_string())
        || file.resolve(root).is_ok_and(|real| {
            is_secret_or_template_path(&real.to_string_lossy()) || is_private_key(&real)
        })
}

/// Whether the file begins as a private key does.
fn is_private_key(file: &Path) -> bool {
    let mut head = Vec::new();
    file.is_file()
        && File::open(file)
            .and_then(|opened| opened.take(HEAD_BYTES).read_to_end(&mut head))
            .is_ok()
        && has_private_key_header(&String::from_utf8_lossy(&head))
}
