//! Counts the markers that git leaves in a file where a merge conflicts.

use std::ffi::OsString;

use sightline_model::Result;

use crate::cli::GitCli;
use crate::paths::path_from_bytes;

/// Counts the conflicts that are marked in `text`.
pub(crate) fn count_in_text(text: &[u8]) -> usize {
    let mut count = 0;
    let mut is_open = false;
    for line in text.split(|byte| *byte == b'\n') {
        if line.starts_with(b"<<<<<<<") {
            is_open = true;
        } else if is_open && line.starts_with(b">>>>>>>") {
            is_open = false;
            count += 1;
        }
    }
    count
}

/// Counts the conflicts that are marked in a file of a commit or a tree. A guide to git, or a test,
/// has some on purpose.
pub(crate) async fn count_at(git: &GitCli, revision: &str, path: &[u8]) -> Result<usize> {
    let mut object = OsString::from(format!("{revision}:"));
    object.push(path_from_bytes(path));
    // Git exits with 128 where there is no such file.
    let args = ["cat-file".into(), "blob".into(), object];
    Ok(count_in_text(&git.query_expecting(&args, &[0, 128]).await?.stdout))
}
