//! What turns changed on disk, and taking it back. It needs no git, and keeps its own copies.
//!
//! `listing` and `scan` make snapshots, which `vault` keeps. While a turn runs, `recording` has the
//! project looked at around each write, which gives `evidence`. At its end `weighing` lists the
//! changes that `authorship` finds to be the turn's, with some `doubts`. `plan` reverses those on
//! the files as they are now, and `apply` writes the result. `coverage` tells the guardrails what
//! none of this would bring back.

mod apply;
mod attendance;
mod authorship;
mod built;
mod claims;
mod coverage;
mod databases;
mod diff;
mod doubts;
mod evidence;
mod forget;
mod history;
mod ignores;
mod item;
mod lines;
mod listing;
mod marks;
mod merge;
mod observing;
mod plan;
mod prune;
mod recording;
mod records;
mod repositories;
mod review;
mod rows;
mod scan;
mod secrets;
mod state;
mod tree;
mod undo;
mod vault;
mod weighing;

pub use authorship::Origin;
pub(crate) use coverage::ProjectCoverage;
pub(crate) use diff::{Diff, Side};
pub use diff::{DiffShape, Layout};
pub(crate) use history::{History, Surroundings};
pub use item::{ChangeKind, ChangeList, ChangedFile, TurnChanges};
pub(crate) use lines::counts;
pub(crate) use merge::merged;
pub use merge::{Clash, Overlap, Way};
pub use plan::{Pick, PlannedFile, UndoPlan};
pub(crate) use recording::{Progress, Recording, Reported, Work};
use records::Change;
pub use records::{RecordId, RecordKind, RecordSummary};
pub use rows::{DiffLine, DiffRow};
pub(crate) use state::{Id, MAX_FILE_MEBIBYTES, State};
pub use tree::{Gap, Uncovered};
pub(crate) use undo::Note;
