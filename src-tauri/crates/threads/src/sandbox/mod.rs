//! A thread's side of its sandbox: the network cards, what was blocked, and what clients are shown.
//!
//! The `keeper` outlives the thread's actor, because a process that the agent has started does.

mod blocked;
mod commands;
mod connections;
pub mod keeper;
mod own_files;
pub mod policy;
mod record;
pub mod types;
