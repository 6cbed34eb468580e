//! The lines of `git status --porcelain`, one for each path that is not clean.

use std::path::Path;

use sightline_model::Result;

use crate::cli::GitCli;
use crate::paths::{path_from_bytes, records};

#[derive(Clone)]
pub(crate) struct StatusEntry {
    /// Git's two letters: the state of the index, and that of the work tree.
    pub status: [u8; 2],
    /// The path from the top of the repository.
    pub path: Vec<u8>,
}

impl StatusEntry {
    pub fn parse_all(output: &[u8]) -> Vec<Self> {
        let entries = records(output).filter_map(<[u8]>::split_first_chunk);
        entries
            .map(|([staged, unstaged, _], path)| Self {
                status: [*staged, *unstaged],
                path: path.to_vec(),
            })
            .collect()
    }

    pub fn is_unmerged(&self) -> bool {
        matches!(self.status, [b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D'])
    }

    pub fn is_tracked(&self) -> bool {
        !matches!(self.status[0], b'?' | b'!')
    }

    /// Whether the file was removed from the index, as by `git rm --cached`, and is still on disk.
    /// This reads the disk.
    pub fn is_removed_only_from_index(&self, top: &Path) -> bool {
        self.status == *b"D " && top.join(path_from_bytes(&self.path)).symlink_metadata().is_ok()
    }

    /// Whether the status fails to say how the disk differs from the last commit. This reads the disk.
    pub fn is_misleading(&self, top: &Path) -> bool {
        matches!(self.status, [b'M' | b'T', b'M' | b'T'] | [b'A', b'D'])
            || self.is_removed_only_from_index(top)
    }
}

/// Lists the project's entries, without ignored files and without changes inside submodules.
pub(crate) async fn in_project(git: &GitCli) -> Result<Vec<StatusEntry>> {
    list(git, &["--ignored=no", "--ignore-submodules=dirty", "--", "."]).await
}

/// Lists the whole repository's entries, with ignored files and with changes inside submodules.
pub(crate) async fn in_repository(git: &GitCli) -> Result<Vec<StatusEntry>> {
    list(git, &["--ignored=matching", "--ignore-submodules=none", "--", ":/"]).await
}

async fn list(git: &GitCli, scope: &[&str]) -> Result<Vec<StatusEntry>> {
    let args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
    Ok(StatusEntry::parse_all(&git.query(&[&args[..], scope].concat()).await?))
}
