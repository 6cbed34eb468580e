//! Takes snapshots of a project.
//!
//! `listing` walks the project and decides what is skipped, with the help of `ignores` and
//! `build_output`. `scan` then copies the files that have changed, and builds a `tree`. `coverage`
//! applies the same rules to tell the guardrails what an undo would not bring back.

mod build_output;
pub mod coverage;
pub mod environment;
mod ignores;
pub mod listing;
mod repositories;
pub mod scan;
pub mod tree;
