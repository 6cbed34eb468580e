//! Records one turn.
//!
//! The thread holds a `handle`, which `starter` makes. The handle sends `messages` to a `task` of
//! its own, so that the chat stays responsive while the `recorder` does the disk work in order.

pub mod handle;
pub mod messages;
pub mod recorder;
pub mod starter;
mod task;
