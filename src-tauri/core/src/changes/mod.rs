//! What turns changed on disk, and taking it back. It needs no git, and keeps its own copies.
//!
//! `scan` makes snapshots, which `vault` keeps. `history` takes one on each side of a turn, and
//! `authorship` works out which of the differences are the turn's, with some `doubts`. `plan`
//! reverses those on the files as they are now, and `apply` writes the result.

mod apply;
mod authorship;
mod diff;
mod doubts;
mod history;
mod ignores;
mod item;
mod lines;
mod merge;
mod plan;
mod prune;
mod records;
mod review;
mod rows;
mod scan;
mod state;
mod tracked;
mod tree;
mod undo;
mod vault;

pub use authorship::Origin;
pub(crate) use authorship::{Author, Change};
pub(crate) use diff::{Diff, Side};
pub use diff::{DiffShape, Layout};
pub(crate) use history::{History, Recording};
pub use item::{ChangeKind, ChangeList, ChangedFile, TurnChanges};
pub(crate) use lines::counts;
pub use merge::{Clash, Overlap, Way};
pub use plan::{Pick, PlannedFile, UndoPlan};
pub use records::{RecordId, RecordKind, RecordSummary};
pub use rows::{DiffLine, DiffRow};
pub(crate) use state::{Id, MAX_FILE_MEBIBYTES, State};
pub(crate) use tracked::Tracked;
pub use tree::{Gap, Uncovered};
pub(crate) use undo::Note;
