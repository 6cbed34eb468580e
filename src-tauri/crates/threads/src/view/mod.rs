//! What a client knows of a thread: a snapshot, and then the changes numbered after it.

pub mod state;
mod steps;
pub mod types;
