//! The markers that git leaves in a file where a merge conflicts.

use std::ffi::OsString;

use sightline_model::Result;

use crate::program::{Git, path_from};

/// The number of conflicts that are marked in `text`.
pub(crate) fn conflicts_in(text: &[u8]) -> usize {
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

impl Git {
    /// The same for a file in a commit or a tree. A guide to git, or a test, has some by right.
    pub(crate) async fn conflicts_at(&self, revision: &str, path: &[u8]) -> Result<usize> {
        let mut object = OsString::from(format!("{revision}:"));
        object.push(path_from(path));
        // Git ends with 128 where there is no such file.
        let (_, text) = self.answer(&["cat-file".into(), "blob".into(), object], &[0, 128]).await?;
        Ok(conflicts_in(&text))
    }
}
