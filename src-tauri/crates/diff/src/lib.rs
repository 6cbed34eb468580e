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

pub use blob_id::BlobId;
pub use diff::Diff;
pub use file_state::{
    DiffSide, FileState, MAX_FILE_MEBIBYTES, has_non_folder_ancestor, link_target, mode_of,
};
pub use lines::{FileLines, LineChange, count_changed_lines};
pub use merge::{ConflictResolution, MergedFile, Overlap, merge_reversal, trivial_merge};
pub use rows::{DiffRow, Layout};
pub use summary::DiffShape;
