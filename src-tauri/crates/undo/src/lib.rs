//! Records what each turn changed on disk, and takes it back. Undo needs no git, because it keeps
//! its own copies of files. `docs/changes.md` has the rules that users see.
//!
//! [`History`] is the entry point. In the order of a turn's life, its parts are:
//!
//! - `recording` follows one turn, and has the project observed around each of its tool calls.
//! - `snapshots` copies a project's files, and tells the guardrails which it would not copy.
//! - `evidence` notes how paths changed while turns ran, and who was doing what meanwhile.
//! - `authorship` decides at the end of a turn which of those changes are the turn's own.
//! - `changes` combines recorded changes into lists and diffs, and reverses single edits.
//! - `undoing` plans an undo against the files as they are, and writes all of it or nothing.
//! - `retention` removes what is old, over the size limit, or part of a deleted thread.
//! - `storage` is `undo.db`, which all the others use.

mod authorship;
mod changes;
mod clock;
mod databases;
mod disk;
mod evidence;
mod history;
mod log;
mod recording;
mod retention;
mod secrets;
mod snapshots;
mod storage;
mod summary;
mod undoing;

pub use changes::reversal::UndoConflict;
pub use history::History;
pub use recording::handle::Recording;
pub use recording::messages::{CallEffect, RecordingEvent, ReportedEdit};
pub use snapshots::coverage::ProjectCoverage;
pub use snapshots::environment::ScanEnvironment;
pub use storage::notes::UndoNote;
pub use summary::{RecordKind, RecordSummary};
pub use undoing::plan::{PlannedFile, UndoChoice, UndoPlan};
