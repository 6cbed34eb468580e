//! What the rating needs to know about git and Undo. The core answers, so that the rating,
//! the tree and the snapshots agree.

use std::path::{Path, PathBuf};

/// How a file or a folder comes back once it is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    /// Snapshots hold all of it, or it doesn't exist.
    Undo,
    /// It is, or lies in, an ignored dependency or build folder, and holds only what a build or an
    /// install makes.
    Rebuild,
    /// Some of it would be gone for good.
    None,
}

/// Its methods take absolute paths inside the project, with their links resolved.
pub trait Coverage {
    /// Whether git ignores the path.
    fn is_ignored(&self, path: &Path) -> bool;

    fn recovery(&self, path: &Path) -> Recovery;

    /// The files that git has ceased to track and can still print: since the last commit, and with
    /// `in_history` also before it.
    fn removed_from_git(&self, in_history: bool) -> Vec<PathBuf>;
}
