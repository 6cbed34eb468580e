//! What the rating needs to know about git and Undo. The caller implements [`Coverage`], so that
//! the rating, the file tree and the snapshots agree.

use std::path::{Path, PathBuf};

/// How a file or a folder can be restored once it is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    /// The snapshots hold everything at the path, or the path doesn't exist.
    Undo,
    /// The path is, or lies in, an ignored dependency or build folder, and holds only what a build
    /// or an install makes.
    Rebuild,
    /// Something at the path would be lost for good.
    None,
}

/// Answers questions about git and Undo. Every path is absolute, lies inside the project, and has
/// its links resolved.
pub trait Coverage {
    /// Whether git ignores the path.
    fn is_ignored(&self, path: &Path) -> bool;

    /// How the path could be restored if a command destroyed it.
    fn recovery(&self, path: &Path) -> Recovery;

    /// The files that were removed from git since the last commit, which git can still print. With
    /// `in_history`, the list also has the files that earlier commits removed.
    fn removed_from_git(&self, in_history: bool) -> Vec<PathBuf>;
}
