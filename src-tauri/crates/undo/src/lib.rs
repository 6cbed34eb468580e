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
mod doubts;
mod evidence;
mod forget;
mod history;
mod ignores;
mod item;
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
mod scan;
mod secrets;
mod tree;
mod undo;
mod vault;
mod weighing;

pub use coverage::ProjectCoverage;
pub use history::{History, Surroundings};
pub use merge::Clash;
pub use plan::{Pick, PlannedFile, UndoPlan};
pub use recording::{Progress, Recording, Reported, Work};
pub use records::{RecordKind, RecordSummary};
pub use undo::Note;
