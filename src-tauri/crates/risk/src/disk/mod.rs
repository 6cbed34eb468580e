//! Finds the files that a wildcard, a search or a listing reaches on the disk as it is now.
//!
//! `walkers` turns a command's arguments into a `WalkPlan`, and `walk` carries the plan out. Where
//! an option isn't understood, a program is taken to reach more files, never fewer.

pub mod plan;
pub mod reader;
pub mod walk;
pub mod walkers;
pub mod wildcards;
