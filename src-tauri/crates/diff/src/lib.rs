//! Compares and merges the versions of one file.
//!
//! `file_state` says what is at a path, and `lines` finds the lines in which two versions differ.
//! `diff` presents those changes to a client, and `merge` reverses one edit in a file that has
//! changed again since.

mod blob_id;
mod diff;
mod file_state;
mod highlight;
mod lines;
mod merge;
mod rows;
mod summary;

pub use blob_id::Id;
pub use diff::Diff;
pub use file_state::{
    MAX_FILE_MEBIBYTES, Side, State, has_non_folder_ancestor, link_target, mode_of,
};
pub use lines::{FileLines, LineChange, counts};
pub use merge::{MergedFile, Overlap, Way, merge_reversal, trivial_merge};
pub use rows::{DiffRow, Layout};
pub use summary::DiffShape;
