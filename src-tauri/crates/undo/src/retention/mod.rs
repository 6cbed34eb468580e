//! Removes from `undo.db` what is old, over the size limit, or part of a deleted thread or project.

pub mod expiry;
mod garbage;
pub mod pruner;
pub mod purger;
