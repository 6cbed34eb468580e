//! Decides, when a turn ends, which of the changes on disk are the turn's own.
//!
//! `turn` gathers the evidence and builds the list. `classifier` gives each observed change an
//! origin, with `reported_lines` for the edits that an agent reported. `moves` then casts doubt on
//! files that may have been moved rather than created.

mod classifier;
mod moves;
mod reported_lines;
pub mod turn;
