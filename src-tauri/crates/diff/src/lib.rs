//! Compares and merges the versions of one file.

mod diff;
mod lines;
mod merge;
mod rows;
pub mod state;

pub use diff::{Diff, DiffShape, Layout, Side};
pub use lines::{Hunk, Lines, counts};
pub use merge::{Overlap, Way, merged, settled};
pub use rows::DiffRow;
pub use state::{
    Id, MAX_FILE_MEBIBYTES, START_BYTES, State, changed_at, link_target, mode_of, obstacle,
    stamp_of, start_of,
};
