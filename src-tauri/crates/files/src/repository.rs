//! Finds the git repository that a folder lies in, without running git.

use std::path::{Path, PathBuf};

/// The nearest folder at or above `path` that has a `.git`.
pub fn find_repository_root(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned)
}
