//! Undoes, redoes and reverts changes.
//!
//! `planner` reverses changes on the files as they are, without writing, and `preview` shows that to
//! the user as a `plan`. `undoer` turns the user's choices into an operation, which `executor`
//! records and has `writer` put on disk. `undone_flags` notices when an undone change is back.

pub mod executor;
pub mod plan;
mod planner;
pub mod preview;
pub mod undoer;
mod undone_flags;
mod writer;
