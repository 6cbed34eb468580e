//! Sub-agents. They speak on their parent's connection, and each has a thread that only listens.

pub mod event;
pub mod listener;
